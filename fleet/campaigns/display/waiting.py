"""What waits for a user, as a player and as an organiser.

The home page asks this, so it makes few queries, and loads names only for what it has found.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from fleet.accounts.models import User
from fleet.campaigns.display.names import name_sides
from fleet.campaigns.display.tiles import Tile, own_tile
from fleet.campaigns.models import Campaign, Career, Entry, Fixture, Pin, Result

MOST = 20
"""The most things of each kind that are listed."""
_ENTRIES = Entry.objects.exclude(status=Entry.Status.REMOVED).select_related("standing")


@dataclass(frozen=True)
class Item:
    campaign: Campaign
    text: str
    url: str
    deadline: datetime | None = None
    rival: Entry | None = None
    """The opponent whom it concerns."""


class Desk:
    """A user's part in all their campaigns, read once for both `stakes` and `agenda`."""

    def __init__(self, user: User) -> None:
        joined = {c.pk: c for c in Campaign.objects.joined_by(user).with_role_of(user)}
        self.user, self.run = user, [c for c in joined.values() if c.is_theirs_to_run]
        self.entries = list(_ENTRIES.filter(user=user.pk, campaign__in=joined)) if joined else []
        for entry in self.entries:
            entry.campaign = joined[entry.campaign_id]

    @cached_property
    def stakes(self) -> list[Tile]:
        """The running campaigns that they play in or run, newest first."""
        tiles = {campaign.pk: Tile(campaign) for campaign in self.run}
        tiles |= {entry.campaign_id: own_tile(entry) for entry in self.entries}
        running = (tile for tile in tiles.values() if not tile.campaign.finished)
        return sorted(running, key=lambda tile: tile.campaign.created, reverse=True)

    @cached_property
    def agenda(self) -> list[Item]:
        moves = (
            Item(entry.campaign, move, entry.campaign.get_absolute_url())
            for entry in filter(_is_playing, self.entries)
            if (move := entry.campaign.format_rules.move_to_make(entry))
        )
        return [*moves, *_as_player(self.user, self.entries), *_as_organiser(self.run)]


def agenda(user: User, campaign: Campaign) -> list[Item]:
    return agenda_in(campaign, user, campaign.entry_of(user), campaign.is_run_by(user))


def agenda_in(campaign: Campaign, user: User, own: Entry | None, organises: bool) -> list[Item]:
    """List what waits in one campaign, apart from the moves that its front page asks for."""
    entries = [own] if own and own.status != Entry.Status.REMOVED else []
    return [*_as_player(user, entries), *_as_organiser([campaign] if organises else [])]


def _is_playing(entry: Entry) -> bool:
    return entry.is_active and not entry.campaign.finished


def _as_player(user: User, entries: Sequence[Entry]) -> Iterator[Item]:
    if not entries:
        return
    campaigns, ids = {e.campaign_id: e.campaign for e in entries}, [e.pk for e in entries]
    unsettled = Fixture.objects.filter(Q(a__in=ids) | Q(b__in=ids), state__in=Fixture.UNSETTLED)
    fixtures = list(unsettled.select_related("system"))
    for result in _reports([fixture for fixture in fixtures if not fixture.is_unreported]):
        if text := _to_answer(user, result):
            rival = result.b if result.a_id in ids else result.a
            yield Item(campaigns[result.campaign_id], text, result.get_absolute_url(), rival=rival)
    for fixture in name_sides([fixture for fixture in fixtures if fixture.is_unreported][:MOST]):
        fixture.campaign = campaigns[fixture.campaign_id]
        yield _to_play(user, fixture)
    playing = list(filter(_is_playing, entries))
    yield from _without_a_battle([e for e in playing if e.campaign.format_rules.has_rounds])
    for entry in entries:
        if entry.refusal and entry.status != Entry.Status.DROPPED and not entry.campaign.finished:
            text = "Your homebrew was turned down: offer another fleet"
            yield Item(entry.campaign, text, entry.get_absolute_url())
    yield from _surcharges(playing)
    if growing := [entry.pk for entry in playing if entry.campaign.careers]:
        for career in Career.objects.filter(entry__in=growing, may_pick=True)[:MOST]:
            text = f"Pick a talent for {career}"
            yield Item(campaigns[career.campaign_id], text, career.get_absolute_url())


def _surcharges(entries: Sequence[Entry]) -> Iterator[Item]:
    """Tell each of these entries of its surcharge, until its first battle. A bye is not one."""
    for entry in entries:
        if not (percent := entry.surcharge_paid):
            continue
        line = getattr(entry, "standing", None)
        if line and not any((line.wins, line.draws, line.losses)):
            text = f"See why your fleet pays a surcharge of {percent}%"
            yield Item(entry.campaign, text, f"{entry.get_absolute_url()}#surcharge")


def _reports(fixtures: Sequence[Fixture]) -> list[Result]:
    """Load the reports of these fixtures that wait for someone's word."""
    if not fixtures:
        return []
    reports = Result.objects.filter(fixture__in=fixtures, status__in=Result.WAITING)
    return name_sides(list(reports.defer("sorties", "notes")))


def _to_answer(user: User, result: Result) -> str:
    is_theirs = result.reporter_id == user.pk
    if result.status == Result.Status.DISPUTED:
        return f"Answer the dispute of your report that {result}" if is_theirs else ""
    return "" if is_theirs else f"Confirm that {result}"


def _to_play(user: User, fixture: Fixture) -> Item:
    campaign, side, url = fixture.campaign, fixture.side_of(user), fixture.get_absolute_url()
    rival = fixture.b if side == "a" else fixture.a
    if fixture.chapter:
        url = url if fixture.is_under_way else f"{campaign.get_absolute_url()}#now"
        text = f"Fly your next mission, against {rival}"
        return Item(campaign, text, url, fixture.deadline, rival)
    text = f"Play {rival}"
    if fixture.system and not fixture.against_garrison:
        text += f" {'for' if side == 'a' else 'in defence of'} {fixture.system}"
    if fixture.round:
        text += f" in {campaign.round_phrase(fixture.round)}"
    if fixture.table:
        text += f", at table {fixture.table}"
    if fixture.commitments:
        text += f" ({'you' if side in fixture.commitments else 'they'} have committed)"
    return Item(campaign, text, url, fixture.deadline, rival)


def _without_a_battle(entries: Sequence[Entry]) -> Iterator[Item]:
    """Tell each of these entries that has a bye in its campaign's latest round."""
    if not entries:
        return
    campaigns = {entry.campaign_id: entry.campaign for entry in entries}
    later = Fixture.objects.filter(campaign=OuterRef("campaign"), round__gt=OuterRef("round"))
    alone = Fixture.objects.filter(a__in=entries, b=None, state=Fixture.State.SETTLED)
    for fixture in alone.filter(~Exists(later))[:MOST]:
        campaign = fixture.campaign = campaigns[fixture.campaign_id]
        verb = "have a bye in" if fixture.is_bye else "sit out"
        text = f"You {verb} {campaign.round_phrase(fixture.round or 0)}"
        yield Item(campaign, text, reverse("campaigns:latest_round", args=[campaign.pk]))


def _as_organiser(run: Sequence[Campaign]) -> Iterator[Item]:
    if not (campaigns := {campaign.pk: campaign for campaign in run}):
        return
    now = timezone.now()
    unsettled = Fixture.objects.filter(campaign__in=campaigns, state__in=Fixture.UNSETTLED)
    fixtures = list(unsettled.filter(Q(state__in=Fixture.UNCONFIRMED) | Q(deadline__lte=now)))
    reports = _reports([fixture for fixture in fixtures if not fixture.is_unreported])
    for result in list(filter(_needs_an_organiser, reports))[: 2 * MOST]:
        text = f"Confirm that {result}"
        if result.status == Result.Status.DISPUTED:
            text = f"Settle a dispute between {result.a} and {result.b}"
        yield Item(campaigns[result.campaign_id], text, result.get_absolute_url())
    pins = Pin.objects.filter(Pin.UNDER_REVIEW, campaign__in=campaigns).order_by("created")
    for pin in pins.select_related("entry__user")[:MOST]:
        url = reverse("campaigns:review", args=[pin.pk])
        yield Item(campaigns[pin.campaign_id], f"Review the homebrew of {pin.entry}", url)
    late = Counter(f.campaign_id for f in fixtures if f.deadline and f.deadline <= now)
    for pk, count in late.most_common(MOST):
        text = f"Chase {count} overdue fixture{'s' if count > 1 else ''}"
        yield Item(campaigns[pk], text, reverse("campaigns:fixtures", args=[pk]))


def _needs_an_organiser(result: Result) -> bool:
    """Say whether it is disputed, or one of its sides has no one to confirm it."""
    has_absentee = any(side is None or side.user_id is None for side in (result.a, result.b))
    return has_absentee or result.status == Result.Status.DISPUTED
