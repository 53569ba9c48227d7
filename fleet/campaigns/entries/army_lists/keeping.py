"""Whether a fleet keeps to a campaign's lists. It is judged by what it holds, however it was built.

Give these the fleet as it was entered: a promoted named pilot is no longer as written.
"""

from django.db.models import Q, QuerySet
from django.utils.text import get_text_list

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.limits import breaches
from fleet.campaigns.models import Campaign
from fleet.collection.army_lists.models import Edition
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.versions import flown_under


def breaches_of(
    campaign: Campaign, edition: Edition, fleet: engine.Fleet, points: int | None = None
) -> list[str]:
    """Limits of one ship for every so many points go by `points`, or by the campaign's limit."""
    rules, size = campaign.rules, campaign.points_limit if points is None else points
    if size is None:
        size = sum(rules.points(ship, fleet.faction) for ship in fleet.ships)
    return list(breaches(flown_under(rules, edition.army), rules, fleet, size))


def list_problems(campaign: Campaign, fleet: engine.Fleet) -> list[str]:
    return problems_under(campaign, required_editions(campaign), fleet)


def required_editions(campaign: Campaign) -> list[Edition]:
    return [row.edition for row in campaign.lists.filter(required=True).select_related("edition")]


def problems_under(campaign: Campaign, required: list[Edition], fleet: engine.Fleet) -> list[str]:
    """Say why the fleet keeps to none of the required editions, if any is required."""
    found = {edition: breaches_of(campaign, edition, fleet) for edition in required}
    if all(found.values()) and required:
        if namesakes := [edition for edition in required if edition.name == fleet.faction.name]:
            nearest = min(namesakes, key=lambda edition: len(found[edition]))
            return [f"Under {nearest}: {problem}" for problem in found[nearest]]
        lists = get_text_list([f"{e.name} (edition {e.number})" for e in required])
        return [f"It must be built from this campaign’s factions: {lists}."]
    return []


def approved_editions(campaign: Campaign, fleet: engine.Fleet) -> QuerySet[Edition]:
    """The lists that the campaign has, and the stock list of the fleet's faction."""
    stock = Q(faction__in=Faction.objects.stock(), name=fleet.faction.name, game=campaign.game)
    return Edition.objects.filter(stock | Q(pk__in=campaign.lists.values("edition")))


def is_approved(campaign: Campaign, fleet: engine.Fleet) -> bool:
    """Whether it keeps to one of the `approved_editions`."""
    editions = approved_editions(campaign, fleet)
    return any(not breaches_of(campaign, edition, fleet) for edition in editions)
