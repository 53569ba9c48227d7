"""Reads an operation under way from its campaign's log. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from django.db.models import Q
from django.http import Http404

from fleet.campaigns.formats.operation.models import OperationCopy
from fleet.campaigns.formats.operation.plan.journey import Journey, Outcome
from fleet.campaigns.formats.operation.plan.parts import Plan
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.season.log import Supply, Verdict

if TYPE_CHECKING:
    from battles.ownership import Visitor


def plan_of(campaign: Campaign) -> Plan:
    if campaign.format != "operation":
        raise Http404("This campaign is not an operation.")
    return OperationCopy.objects.get(campaign=campaign).plan


def player_in(fixture: Fixture) -> Entry:
    return next(entry for entry in fixture.sides.values() if not entry.is_garrison)


def journeys_of(campaign: Campaign) -> defaultdict[str, Journey]:
    """Give each entry's journey. One that has flown nothing is at the first chapter."""
    plan = plan_of(campaign)
    journeys = defaultdict[str, Journey](lambda: Journey(plan))
    counted = campaign.results.filter(status=Result.Status.CONFIRMED).order_by("place")
    columns = ("fixture__chapter", "fixture__a", "fixture__b", "fixture__a__computer")
    for pk, place, winner, kind, chapter, a, b, a_is_enemy in counted.values_list(
        "pk", "place", "winner", "kind", *columns
    ):
        player = b if a_is_enemy else a
        journeys[player].add(Outcome(chapter, _verdict(player, winner, kind), pk, place))
    return journeys


def fixture_to_fly(entry: Entry, journey: Journey) -> Fixture | None:
    theirs = entry.campaign.fixtures.filter(Q(a=entry) | Q(b=entry), chapter=journey.scene.key)
    return theirs.filter(state__in=Fixture.UNSETTLED).first()


def would_spoil(user: "Visitor", player: Entry, journeys: Mapping[str, Journey]) -> bool:
    """Say whether the user may yet fly the story, and this player has seen more of it."""
    campaign = player.campaign
    if campaign.finished or player.is_managed_by(user):
        return False
    seen = journeys[player.pk].links_taken
    if own := campaign.entry_of(user):
        return not journeys[own.pk].ending and not seen <= journeys[own.pk].links_taken
    return bool(seen) and campaign.takes_entries and not campaign.is_run_by(user)


def story_url(player: Entry, key: str = "") -> str:
    """Link to the place that this player's story has reached. `key` is a shared link's secret."""
    query = {"player": player.pk} | ({"key": key} if key else {})
    return f"{player.campaign.get_absolute_url()}?{urlencode(query)}#now"


def ranks(journeys: Mapping[str, Journey], entries: Iterable[str]) -> dict[str, int]:
    """Give each entry's rank, from 1. Those who are level share a place."""
    standings = {entry: journeys[entry].standing for entry in entries}
    return {
        entry: 1 + sum(other > standing for other in standings.values())
        for entry, standing in standings.items()
    }


def _verdict(player: str, winner: str | None, kind: str) -> Verdict:
    if winner is None and kind != Result.Kind.FORFEIT:
        return "drew"
    return "won" if winner == player else "lost"


def rewards_in(campaign: Campaign) -> Iterator[tuple[str, int, Supply]]:
    """Rewards go by the points that each fleet first entered with, which no refit changes."""
    journeys = journeys_of(campaign)
    pins = campaign.pins.filter(entry__in=journeys).exclude(place=None).order_by("-place")
    for entry, berths in dict(pins.values_list("entry", "berths")).items():
        for place, supply in journeys[entry].rewards(sum(berth["points"] for berth in berths)):
            yield entry, place, supply
