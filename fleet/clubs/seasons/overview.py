"""A club's campaigns as its front page shows them. Only the few that are shown cost queries."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from fleet.campaigns.display.names import with_names
from fleet.campaigns.display.tiles import Tile, led
from fleet.campaigns.models import Campaign, Entry, Result, Standing
from fleet.clubs.members.models import Member

SHOWN = 3
"""This many campaigns show the top of their standings. The rest are on another page."""
ROWS = 5
RESULTS = 6


@dataclass
class Season:
    tile: Tile
    is_entered: bool
    lines: list[Standing] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        return self.tile.campaign.takes_entries and not self.is_entered


def seasons_of(running: Collection[Campaign], member: Member | None) -> list[Season]:
    """Choose the few to show, with the member's own first."""
    entries = Entry.objects.filter(user=member.user_id if member else 0, campaign__in=running)
    own = dict(entries.values_list("campaign", "pk"))
    shown = sorted(running, key=lambda campaign: campaign.pk not in own)[:SHOWN]
    seasons = {tile.campaign.pk: Season(tile, tile.campaign.pk in own) for tile in led(shown)}
    lines = Standing.objects.filter(Q(rank__lte=ROWS) | Q(entry__in=own.values()))
    shared = {campaign.pk: campaign.format_rules.shared_ranks(campaign) for campaign in shown}
    for line in with_names(lines.filter(campaign__in=shown).defer("trail"), "entry"):
        line.rank = shared[line.campaign_id].get(line.entry_id, line.rank)
        seasons[line.campaign_id].lines.append(line)
    return list(seasons.values())


def _games(results: QuerySet[Result]) -> QuerySet[Result]:
    played = results.exclude(b=None).select_related("campaign").defer("sorties", "notes")
    return with_names(played, "a", "b")


def latest_results(campaigns: QuerySet[Campaign]) -> QuerySet[Result]:
    counted = Result.objects.filter(campaign__in=campaigns, status=Result.Status.CONFIRMED)
    between_people = counted.filter(a__computer=False, b__computer=False)
    # The newest are picked first, which spares sorting wide rows.
    newest = between_people.values_list("pk", flat=True)[:RESULTS]
    return _games(Result.objects.filter(pk__in=list(newest)))


def results_to_confirm(member: Member) -> QuerySet[Result]:
    own = Entry.objects.filter(user=member.user_id, campaign__club=member.club_id)
    waiting = Result.objects.filter(Q(a__in=own) | Q(b__in=own), status=Result.Status.PENDING)
    return _games(waiting.exclude(reporter=member.user_id))[:RESULTS]
