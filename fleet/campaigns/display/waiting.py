"""What waits for a user, as a player and as an organiser."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from fleet.accounts.models import User
from fleet.campaigns.formats.sector.state import sector_of
from fleet.campaigns.models import Campaign, Career, Entry, Fixture, Format, Pin, Result

MOST = 20
"""Of each kind."""


@dataclass(frozen=True)
class Item:
    campaign: Campaign
    text: str
    url: str
    deadline: datetime | None = None


def agenda(user: User, only: Campaign | None = None) -> list[Item]:
    return [*_as_player(user, only), *_as_organiser(user, only)]


def _as_player(user: User, only: Campaign | None) -> Iterator[Item]:
    if not (formats := dict(_formats_by_entry(user, only))):
        return
    ids = list(formats)
    if only is None and Format.SECTOR in formats.values():
        yield from _attacks_to_make(Entry.objects.filter(pk__in=ids))
    for result in _to_confirm(user, ids):
        yield Item(result.campaign, f"Confirm that {result}", result.get_absolute_url())
    for fixture in _to_play(ids):
        side = fixture.side_of(user)
        opponent = fixture.b if side == "a" else fixture.a
        text = f"Play {opponent}"
        if fixture.system and not fixture.against_garrison:
            text += f" {'for' if side == 'a' else 'in defence of'} {fixture.system}"
        if fixture.round:
            text += f" in round {fixture.round}"
        if fixture.table:
            text += f", at table {fixture.table}"
        if side in fixture.commitments:
            text += " (you have committed)"
        elif fixture.commitments:
            text += " (they have committed)"
        yield Item(fixture.campaign, text, fixture.get_absolute_url(), fixture.deadline)
    yield from _without_a_game(ids)
    for career in _promoted(ids):
        yield Item(career.campaign, f"Pick a talent for {career}", career.get_absolute_url())


def _formats_by_entry(user: User, only: Campaign | None) -> QuerySet[Entry, tuple[str, str]]:
    entries = Entry.objects.filter(user=user).exclude(status=Entry.Status.REMOVED)
    return (entries.filter(campaign=only) if only else entries).values_list(
        "pk", "campaign__format"
    )


def _to_confirm(user: User, ids: list[str]) -> QuerySet[Result]:
    reports = Result.objects.filter(Q(a__in=ids) | Q(b__in=ids), status=Result.Status.PENDING)
    return reports.exclude(reporter=user).select_related("campaign", "a__user", "b__user")[:MOST]


def _to_play(ids: list[str]) -> QuerySet[Fixture]:
    games = Fixture.objects.filter(Q(a__in=ids) | Q(b__in=ids), status=Fixture.Status.OPEN)
    return games.select_related("campaign", "a__user", "b__user", "system")[:MOST]


def _promoted(ids: list[str]) -> QuerySet[Career]:
    careers = Career.objects.filter(
        entry__in=ids, entry__status=Entry.Status.ACTIVE, campaign__finished=False, may_pick=True
    )
    return careers.select_related("campaign")[:MOST]


def _attacks_to_make(entries: QuerySet[Entry]) -> Iterator[Item]:
    at_war = entries.filter(campaign__format=Format.SECTOR, campaign__finished=False)
    for entry in at_war.select_related("campaign")[:MOST]:
        if entry in (sector := sector_of(entry.campaign)).still_to_attack:
            text = f"Choose a system to attack in round {sector.war.round}"
            yield Item(entry.campaign, text, entry.campaign.get_absolute_url())


def _without_a_game(ids: list[str]) -> Iterator[Item]:
    """A bye in the latest round, and a fleet that was turned down."""
    for fixture in _latest_byes(ids):
        campaign = fixture.campaign
        verb = "have a bye in" if fixture.knockout or campaign.format == Format.SWISS else "sit out"
        url = reverse("campaigns:latest_round", args=[campaign.pk])
        yield Item(campaign, f"You {verb} round {fixture.round}", url)
    for entry in _turned_down(ids):
        text = "Your homebrew was turned down: offer another fleet"
        yield Item(entry.campaign, text, entry.get_absolute_url())


def _latest_byes(ids: list[str]) -> QuerySet[Fixture]:
    later = Fixture.objects.filter(campaign=OuterRef("campaign"), round__gt=OuterRef("round"))
    alone = Fixture.objects.filter(
        ~Exists(later), a__in=ids, b=None, status=Fixture.Status.SETTLED, campaign__finished=False
    )
    return alone.select_related("campaign")[:MOST]


def _turned_down(ids: list[str]) -> QuerySet[Entry]:
    refused = Entry.objects.filter(pk__in=ids, campaign__finished=False).exclude(refusal="")
    return refused.exclude(status=Entry.Status.DROPPED).select_related("campaign")[:MOST]


def _run_by(user: User, only: Campaign | None) -> QuerySet[Campaign]:
    run = Campaign.objects.run_by(user)
    return run.filter(pk=only.pk) if only else run


def _as_organiser(user: User, only: Campaign | None) -> Iterator[Item]:
    if not (campaigns := {campaign.pk: campaign for campaign in _run_by(user, only)}):
        return
    disputes = Result.objects.filter(campaign__in=campaigns, status=Result.Status.DISPUTED)
    for result in disputes.select_related("a__user", "b__user")[:MOST]:
        text = f"Settle a dispute between {result.a} and {result.b}"
        yield Item(campaigns[result.campaign_id], text, result.get_absolute_url())
    unanswerable = Result.objects.filter(
        Q(a__user=None) | Q(b__user=None), campaign__in=campaigns, status=Result.Status.PENDING
    )
    for result in unanswerable.select_related("a__user", "b__user")[:MOST]:
        yield Item(
            campaigns[result.campaign_id], f"Confirm that {result}", result.get_absolute_url()
        )
    pins = Pin.objects.filter(Pin.UNDER_REVIEW, campaign__in=campaigns).order_by("created")
    for pin in pins.select_related("entry__user")[:MOST]:
        url = reverse("campaigns:review", args=[pin.pk])
        yield Item(campaigns[pin.campaign_id], f"Review the homebrew of {pin.entry}", url)
    late = Fixture.objects.filter(
        campaign__in=campaigns,
        status__in=(Fixture.Status.OPEN, Fixture.Status.REPORTED),
        deadline__lte=timezone.now(),
    )
    for pk, count in late.order_by().values_list("campaign").annotate(Count("pk"))[:MOST]:
        text = f"Chase {count} overdue fixture{'s' if count > 1 else ''}"
        yield Item(campaigns[pk], text, reverse("campaigns:fixtures", args=[pk]))
