"""What waits for a user, as a player and as an organiser."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from fleet.accounts.models import User
from fleet.campaigns.display.names import with_names
from fleet.campaigns.models import Campaign, Career, Entry, Fixture, Pin, Result

MOST = 20
"""Of each kind."""


@dataclass(frozen=True)
class Item:
    campaign: Campaign
    text: str
    url: str
    deadline: datetime | None = None


def agenda(user: User, only: Campaign | None = None) -> list[Item]:
    entries = Entry.objects.filter(user=user).exclude(status=Entry.Status.REMOVED)
    if only:
        own, run = only.entries.all() & entries, [only] if only.is_run_by(user) else []
    else:
        own, run = entries.select_related("campaign"), list(Campaign.objects.run_by(user))
    items = [] if only else list(_moves_to_make(own))
    return [*items, *_as_player(user, list(own)), *_as_organiser(run)]


def _is_playing(entry: Entry) -> bool:
    return entry.is_active and not entry.campaign.finished


def _moves_to_make(entries: Iterable[Entry]) -> Iterator[Item]:
    """A campaign's own front page says these itself."""
    for entry in filter(_is_playing, entries):
        if move := entry.campaign.format_rules.move_to_make(entry):
            yield Item(entry.campaign, move, entry.campaign.get_absolute_url())


def _as_player(user: User, entries: Sequence[Entry]) -> Iterator[Item]:
    if not entries:
        return
    campaigns = {entry.campaign_id: entry.campaign for entry in entries}
    theirs = Q(a__in=entries) | Q(b__in=entries)
    reports = Result.objects.filter(theirs, status__in=Result.WAITING).defer("sorties", "notes")
    for result in with_names(reports, "a", "b")[:MOST]:
        if text := _to_answer(user, result):
            yield Item(campaigns[result.campaign_id], text, result.get_absolute_url())
    games = Fixture.objects.filter(theirs, state__in=Fixture.UNREPORTED).select_related("system")
    for fixture in with_names(games, "a", "b")[:MOST]:
        campaign, url = campaigns[fixture.campaign_id], fixture.get_absolute_url()
        if fixture.chapter and not fixture.is_under_way:
            url = f"{campaign.get_absolute_url()}#now"
        yield Item(campaign, _to_play(user, fixture), url, fixture.deadline)
    playing = list(filter(_is_playing, entries))
    yield from _without_a_game([e for e in playing if e.campaign.format_rules.has_rounds])
    for entry in entries:
        if entry.refusal and entry.status != Entry.Status.DROPPED and not entry.campaign.finished:
            text = "Your homebrew was turned down: offer another fleet"
            yield Item(entry.campaign, text, entry.get_absolute_url())
    for career in Career.objects.filter(entry__in=playing, may_pick=True)[:MOST]:
        text = f"Pick a talent for {career}"
        yield Item(campaigns[career.campaign_id], text, career.get_absolute_url())


def _to_answer(user: User, result: Result) -> str:
    is_theirs = result.reporter_id == user.pk
    if result.status == Result.Status.DISPUTED:
        return f"Answer the dispute of your report that {result}" if is_theirs else ""
    return "" if is_theirs else f"Confirm that {result}"


def _to_play(user: User, fixture: Fixture) -> str:
    side = fixture.side_of(user)
    text = f"Play {fixture.b if side == 'a' else fixture.a}"
    if fixture.chapter:
        return f"Fly your next mission, against {fixture.b if side == 'a' else fixture.a}"
    if fixture.system and not fixture.against_garrison:
        text += f" {'for' if side == 'a' else 'in defence of'} {fixture.system}"
    if fixture.round:
        text += f" in round {fixture.round}"
    if fixture.table:
        text += f", at table {fixture.table}"
    if fixture.commitments:
        text += f" ({'you' if side in fixture.commitments else 'they'} have committed)"
    return text


def _without_a_game(entries: Sequence[Entry]) -> Iterator[Item]:
    """Each of these that has a bye in its campaign's latest round."""
    later = Fixture.objects.filter(campaign=OuterRef("campaign"), round__gt=OuterRef("round"))
    alone = Fixture.objects.filter(a__in=entries, b=None, state=Fixture.State.SETTLED)
    for fixture in alone.filter(~Exists(later)).select_related("campaign")[:MOST]:
        campaign = fixture.campaign
        text = f"You {'have a bye in' if fixture.is_bye else 'sit out'} round {fixture.round}"
        yield Item(campaign, text, reverse("campaigns:latest_round", args=[campaign.pk]))


def _as_organiser(run: Sequence[Campaign]) -> Iterator[Item]:
    if not (campaigns := {campaign.pk: campaign for campaign in run}):
        return
    disputed, unanswerable = Q(status=Result.Status.DISPUTED), Q(a__user=None) | Q(b__user=None)
    reports = Result.objects.filter(campaign__in=run, status__in=Result.WAITING)
    for result in with_names(reports.filter(disputed | unanswerable), "a", "b")[: 2 * MOST]:
        text = f"Confirm that {result}"
        if result.status == Result.Status.DISPUTED:
            text = f"Settle a dispute between {result.a} and {result.b}"
        yield Item(campaigns[result.campaign_id], text, result.get_absolute_url())
    pins = Pin.objects.filter(Pin.UNDER_REVIEW, campaign__in=run).order_by("created")
    for pin in pins.select_related("entry__user")[:MOST]:
        url = reverse("campaigns:review", args=[pin.pk])
        yield Item(campaigns[pin.campaign_id], f"Review the homebrew of {pin.entry}", url)
    late = Fixture.objects.filter(
        campaign__in=run, state__in=Fixture.UNSETTLED, deadline__lte=timezone.now()
    )
    for pk, count in late.order_by().values_list("campaign").annotate(Count("pk"))[:MOST]:
        text = f"Chase {count} overdue fixture{'s' if count > 1 else ''}"
        yield Item(campaigns[pk], text, reverse("campaigns:fixtures", args=[pk]))
