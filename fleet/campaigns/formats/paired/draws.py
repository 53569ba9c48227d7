"""Who is playing, and who has been drawn against whom. Nothing here writes."""

from fleet.campaigns.models import Campaign, Entry, Fixture
from fleet.campaigns.season.bracket import Pairing


def players(campaign: Campaign) -> list[str]:
    """Those who are playing, in the order in which they entered."""
    return list(campaign.entries.filter(status=Entry.Status.ACTIVE).values_list("pk", flat=True))


def earlier(campaign: Campaign) -> list[Pairing]:
    # Two whose game was called off have not met, and are still owed it.
    played = campaign.fixtures.exclude(state=Fixture.State.CANCELLED, b__isnull=False)
    return list(played.values_list("a", "b"))
