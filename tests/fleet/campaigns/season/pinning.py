from fleet.campaigns.season.log import Berth, Pinned


def pilot_id(place, seat="pilot"):
    return f"{seat:.5}{place:07}"


def pin(rules, fleet=None):
    """A fleet as a campaign would pin it, with no database. By default, the first in stock."""
    fleet = fleet or rules.stock.fleets[0]
    berths = tuple(
        Berth(
            f"ship{place}",
            rules.bill(ship, fleet.faction).points,
            {seat: pilot_id(place, seat) for seat in ship.crew},
        )
        for place, ship in enumerate(fleet.ships)
    )
    return Pinned(fleet, berths, dict(rules.tariff))
