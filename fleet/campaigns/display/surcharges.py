"""What an entry's page says of its surcharge."""

from fleet.campaigns.season.squadron import Squadron


def surcharge_context(squadron: Squadron) -> dict[str, object]:
    if not squadron.is_over_by_surcharge:
        return {}
    prices, home = squadron.charged(squadron.ships), squadron.home_when_whole
    return {
        "reserve_choices": [(f, prices[f.key], f.key in home) for f in squadron.ships],
        "excess": squadron.excess(squadron.ships),
    }
