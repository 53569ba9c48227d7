"""A club's campaigns as its front page shows them, in the same few queries however many."""

from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from fleet.campaigns.display.names import with_names
from fleet.campaigns.models import Campaign, Entry, Result, Standing
from fleet.clubs.members.models import Member

TABLES = 3
"""This many campaigns show the top of their standings, and the rest only their names."""
ROWS = 5
RESULTS = 5


@dataclass
class Season:
    campaign: Campaign
    is_entered: bool = False
    lines: list[Standing] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        return self.campaign.takes_entries and not (self.is_entered or self.campaign.finished)


def seasons_of(campaigns: QuerySet[Campaign], member: Member | None) -> list[Season]:
    """Those that are running, with the member's own first."""
    seasons = {campaign.pk: Season(campaign) for campaign in campaigns.filter(finished=False)}
    entries = Entry.objects.filter(user=member.user_id if member else 0, campaign__in=seasons)
    own = dict(entries.values_list("pk", "campaign"))
    for campaign in own.values():
        seasons[campaign].is_entered = True
    ordered = sorted(seasons.values(), key=lambda season: not season.is_entered)
    shown = [season.campaign for season in ordered[:TABLES]]
    lines = Standing.objects.filter(Q(rank__lte=ROWS) | Q(entry__in=own), campaign__in=shown)
    for line in with_names(lines.defer("trail"), "entry"):
        seasons[line.campaign_id].lines.append(line)
    return ordered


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
