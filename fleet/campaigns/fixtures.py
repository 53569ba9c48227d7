"""Arranging games: challenges, rounds and their deadlines."""

from collections.abc import Sequence
from math import comb
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from battles.engine.core.errors import BadInput
from battles.prepared import first, prepared
from fleet.accounts.models import User
from fleet.campaigns import results
from fleet.campaigns.deadlines import set_deadline
from fleet.campaigns.event import draws
from fleet.campaigns.models import Campaign, Entry, Fixture, Format, Result
from fleet.campaigns.permissions import (
    hold,
    hold_as_organiser,
    hold_part,
    note,
    playing_entry,
    require_organiser,
    require_running,
)
from fleet.campaigns.recompute import recompute
from fleet.campaigns.season.pairing import Pairing
from fleet.campaigns.sector.attacks import clashes
from fleet.campaigns.sector.rounds import start_round
from fleet.campaigns.tasks import fight_queued


@transaction.atomic
def challenge(
    *, user: User, campaign: Campaign, opponent: str, scenario: str = ""
) -> tuple[Fixture, bool]:
    """The open fixture between the two, and whether it is new."""
    campaign = hold(campaign.pk)
    own = campaign.entry_of(user)
    if own is None or not own.is_active:
        raise PermissionDenied("Only someone who is playing in this campaign can challenge.")
    require_running(campaign)
    if campaign.is_sector:
        raise BadInput("A sector has no challenges: attack a system instead.")
    if campaign.has_rounds:
        raise BadInput("This campaign is played in rounds, so it has no challenges.")
    other = playing_entry(campaign, "opponent", opponent)
    if other == own:
        raise BadInput("you cannot challenge yourself.", field="opponent")
    if fixture := results.fixtures_between(own, other).filter(status=Fixture.Status.OPEN).first():
        return fixture, False
    fixture = Fixture(
        campaign=campaign, a=own, b=other, scenario=campaign.choose_scenario(scenario)
    )
    set_deadline(fixture, campaign.days)
    note(fixture, user, "{a} challenged {b}.", news=True)
    return fixture, True


def may_call_off(user: User, fixture: Fixture) -> bool:
    """Either player may decline a challenge until its match begins, and an attacker may think
    again until a shot is fired. Only an organiser may unmake a pairing."""
    if fixture.system_id and fixture.a.is_held_by(user) and not fixture.fought:
        return not fixture.results.exclude(place=None).exists() or fixture.campaign.is_run_by(user)
    settled_on = fixture.round or (fixture.fought and fixture.in_browser)
    return bool(not settled_on and fixture.side_of(user)) or fixture.campaign.is_run_by(user)


@transaction.atomic
def call_off(*, user: User, fixture: Fixture) -> None:
    fixture = hold_part(fixture)
    if not may_call_off(user, fixture):
        raise PermissionDenied("Only an organiser can call this fixture off.")
    if fixture.status == Fixture.Status.CANCELLED:
        return
    if not fixture.is_open:
        raise BadInput("This fixture has a result. An organiser can void it.")
    if fixture.knockout:
        raise BadInput("A knockout game cannot be called off. Record who is absent instead.")
    results.move(fixture, Fixture.Status.CANCELLED)
    if fixture.system:
        text = f"{{actor}} called off the attack on {fixture.system.pattern}."
        note(fixture, user, text, news=not fixture.against_garrison)
        recompute(fixture.campaign, [])
    else:
        note(fixture, user, "{actor} called off {a} against {b}.", news=True)


@transaction.atomic
def move_deadline(*, user: User, fixture: Fixture, days: int) -> None:
    fixture = hold_part(fixture)
    require_organiser(user, fixture.campaign)
    if not fixture.is_open:
        raise BadInput("This fixture is no longer to play.")
    set_deadline(fixture, days)
    note(fixture, user, "{actor} moved the deadline of {a} against {b}.", f"Days left: {days}")


def last_round(campaign: Campaign) -> int:
    if campaign.is_sector:
        return len(campaign.round_places)
    return first(_last_round(campaign)) or 0


@prepared
def _last_round(campaign: Campaign) -> QuerySet[Fixture, Any]:
    numbered = campaign.fixtures.exclude(round=None).order_by("-round")
    return numbered.values_list("round", flat=True)[:1]


def fixtures_of(campaign: Campaign, number: int) -> QuerySet[Fixture]:
    return campaign.fixtures.filter(round=number).select_related("a__user", "b__user")


def games_owed(campaign: Campaign) -> int:
    """How many pairs of today's players have yet to be drawn against each other."""
    players = set(draws.players(campaign))
    met = {frozenset(pair) for pair in draws.earlier(campaign) if players.issuperset(pair)}
    return comb(len(players), 2) - len(met)


@transaction.atomic
def pair_round(
    *,
    user: User,
    campaign: Campaign,
    number: int,
    scenario: str = "",
    pairings: Sequence[Pairing] | None = None,
) -> bool:
    """Whether it is new. A round is paired once; asking for it again changes nothing.

    `pairings` are the organiser's own, in place of those that the format would draw.
    """
    campaign = hold_as_organiser(user, campaign)
    if not campaign.has_rounds:
        raise BadInput("A ladder has no rounds: its players challenge each other.")
    if 1 <= number <= (last := last_round(campaign)):
        return False
    require_running(campaign)
    if number != last + 1:
        raise BadInput(f"the next round is {last + 1}.", field="number")
    if campaign.is_sector:
        return start_round(user, campaign, number)
    if pairings is None:
        pairings = draws.propose(campaign, number)
    elif not draws.fits(campaign, number, pairings):
        raise BadInput("The players have changed since these pairings were drawn.")
    scenario, entries = campaign.choose_scenario(scenario, last), campaign.entries.in_bulk()
    note(campaign, user, f"{{actor}} paired round {number}.", news=True)
    for table, (a, b) in enumerate(sorted(pairings, key=lambda pair: pair[1] is None), 1):
        fixture = Fixture(campaign=campaign, round=number, a=entries[a], scenario=scenario)
        fixture.knockout = bool(campaign.seeds)
        if b is None:
            _give_bye(fixture)
        else:
            fixture.b, fixture.table = entries[b], table if campaign.is_event else None
            resume(fixture)
    recompute(campaign, [])
    return True


def _give_bye(fixture: Fixture) -> None:
    results.move(fixture, Fixture.Status.SETTLED)
    # In a league everyone plays everyone in the end, so sitting out is worth nothing.
    if fixture.campaign.format == Format.SWISS and not fixture.knockout:
        results.award(fixture, fixture.a, Result.Kind.BYE)


def resume(fixture: Fixture) -> None:
    """Make a fixture one to play, unless a player has left. The caller recomputes."""
    fixture.status, fixture.closed_by = Fixture.Status.OPEN, ""
    fixture.save()
    if not all(entry.is_active for entry in fixture.sides.values()):
        results.abandon(fixture)
    elif not fixture.campaign.is_event and (fixture.deadline is None or fixture.is_overdue):
        set_deadline(fixture, fixture.campaign.days)


def close_season(campaign: Campaign) -> None:
    """Call off what is unplayed, in such a way that `reopen_season` can put it back."""
    campaign.finished = True
    campaign.save(update_fields=["finished"])
    campaign.fixtures.filter(status=Fixture.Status.OPEN).update(
        status=Fixture.Status.CANCELLED, queued=False, closed_by=Fixture.Closer.SEASON
    )


def reopen_season(campaign: Campaign) -> None:
    """The caller recomputes."""
    campaign.finished = False
    campaign.save(update_fields=["finished"])
    for fixture in campaign.fixtures.filter(closed_by=Fixture.Closer.SEASON):
        resume(fixture)


def is_challenged_again(fixture: Fixture) -> bool:
    """On a ladder, two players have one game to play at a time. In a sector, an attack that was
    called off may have given way to another."""
    if fixture.system_id:
        return clashes(fixture)
    if fixture.round or fixture.b is None:
        return False
    others = results.fixtures_between(fixture.a, fixture.b).exclude(pk=fixture.pk)
    return others.filter(status=Fixture.Status.OPEN).exists()


def _fit_for_engine(campaign: Campaign) -> QuerySet[Fixture]:
    unplayed = campaign.fixtures.filter(status=Fixture.Status.OPEN, fought=False, queued=False)
    with_fleets = campaign.pins.exclude(place=None).values("entry")
    defended = Q(b__in=with_fleets) | Q(b__status=Entry.Status.GARRISON)
    return unplayed.filter(defended, a__in=with_fleets)


def unplayed_by_round(campaign: Campaign) -> list[tuple[int | None, int]]:
    """Each round that the engine could finish, and how many games that is."""
    paired = _fit_for_engine(campaign).exclude(round=None)
    return list(paired.order_by("round").values_list("round").annotate(Count("pk")))


def awaiting_engine(campaign: Campaign, number: int | None) -> QuerySet[Fixture]:
    """What the engine could play: of that round, or with no number, whatever is overdue."""
    unplayed = _fit_for_engine(campaign)
    if number is None:
        return unplayed.filter(deadline__lte=timezone.now())
    return unplayed.filter(round=number)


@transaction.atomic
def resolve_all(*, user: User, campaign: Campaign, number: int | None) -> int:
    """Hand those fixtures to the workers, and say how many there were."""
    campaign = hold_as_organiser(user, campaign)
    ids = list(awaiting_engine(campaign, number).values_list("pk", flat=True))
    if ids:
        if not campaign.fixtures.filter(queued=True).exists():
            campaign.batch = 0
        campaign.batch += len(ids)
        campaign.save(update_fields=["batch"])
        campaign.fixtures.filter(pk__in=ids).update(queued=True)
        what = "the overdue fixtures" if number is None else f"the rest of round {number}"
        note(campaign, user, f"{{actor}} had the engine play {what}.", news=True)
    for pk in ids:
        fight_queued.enqueue(pk)
    return len(ids)
