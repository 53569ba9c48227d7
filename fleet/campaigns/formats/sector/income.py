"""What a player's systems give them as each round starts."""

from collections.abc import Iterator

from fleet.campaigns.formats.sector.state import sector_of
from fleet.campaigns.models import Campaign
from fleet.campaigns.season.log import Supply


def supplies_of(campaign: Campaign) -> Iterator[tuple[str, int, Supply]]:
    """What each entry's systems gave it in each round, with that round's place in the log."""
    if not campaign.round_places:
        return
    war = sector_of(campaign).war
    for number, place in enumerate(campaign.round_places, 1):
        for entry, (income, boons) in war.supplies(number).items():
            yield entry, place, Supply(f"Systems, round {number}", income, boons)
