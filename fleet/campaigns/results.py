"""Every write to a result. Each is safe to repeat, and refolds the log when it changes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.core.files.base import File
from django.db import transaction
from django.db.models import Q, QuerySet
from msgspec.structs import replace

from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fleet import OPPONENT, Side
from fleet.accounts.models import User
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.permissions import (
    hold,
    hold_part,
    note,
    playing_entry,
    require_organiser,
    require_reason,
    require_running,
)
from fleet.campaigns.recompute import recompute, squadrons
from fleet.campaigns.season.careers import Sortie
from fleet.lists.fighting import draw_seed
from fleet.pictures import discard

Sorties = Mapping[Side, Sequence[Sortie]]


@dataclass(frozen=True)
class Telling:
    """What someone says happened at the table. A ship that is not named is left as it was."""

    winner: str | None
    ships: Mapping[tuple[str, str], tuple[str, int]] = field(default_factory=dict)
    """By entry and ship: its fate and its kills."""
    notes: str | None = None
    photo: "File[Any] | None" = None
    remove_photo: bool = False


def muster(campaign: Campaign, a: Entry, b: Entry) -> Sorties:
    """The ships that each side would bring today, all unharmed."""
    both = squadrons(campaign, [a, b])
    ours, theirs = both[a.pk], both[b.pk]
    return {
        "a": [flyer.sortie() for flyer in ours.muster(theirs, campaign.underdog)],
        "b": [flyer.sortie() for flyer in theirs.muster(ours, campaign.underdog)],
    }


def fixtures_between(a: Entry, b: Entry) -> QuerySet[Fixture]:
    return Fixture.objects.filter(Q(a=a, b=b) | Q(a=b, b=a)).select_related("a__user", "b__user")


def _told(sides: Mapping[Side, Entry], sorties: Sorties, telling: Telling) -> Any:
    """The sorties with their fates and kills, ready to store."""
    if telling.winner not in (None, *(entry.pk for entry in sides.values())):
        raise BadInput("this must be one of the two entries, or null for a draw.", field="winner")
    unplaced = dict(telling.ships)
    flown: dict[Side, list[Sortie]] = {side: [] for side in sides}
    for side, entry in sides.items():
        for sortie in sorties[side]:
            fate, kills = unplaced.pop((entry.pk, sortie.ship), (sortie.fate, sortie.kills))
            flown[side].append(replace(sortie, fate=fate, kills=0 if fate == "absent" else kills))
    problems = [f"{quoted(ship)} is not a ship in this game." for _, ship in unplaced]
    for side, entry in sides.items():
        kills = sum(sortie.kills for sortie in flown[side])
        targets = sum(sortie.flew for sortie in flown[OPPONENT[side]])
        if not any(sortie.flew for sortie in flown[side]):
            problems.append(f"{entry} must have flown at least one.")
        elif kills > targets:
            problems.append(f"{entry} has {kills} kills, but faced only {targets}.")
    if problems:
        raise BadInput(*problems, field="ships")
    return msgspec.to_builtins(flown)


def _fixture_for(
    campaign: Campaign, a: Entry, b: Entry, wanted: str | None, scenario: str
) -> Fixture:
    between = fixtures_between(a, b)
    if wanted:
        fixture = between.filter(pk=wanted).first()
    elif not (fixture := between.filter(status=Fixture.Status.OPEN).first()):
        if not campaign.has_rounds:
            scenario = campaign.choose_scenario(scenario)
            return Fixture.objects.create(campaign=campaign, a=a, b=b, scenario=scenario)
        fixture = between.filter(status=Fixture.Status.REPORTED).first()
    if fixture is None or fixture.status in (Fixture.Status.SETTLED, Fixture.Status.CANCELLED):
        raise BadInput(f"{a} and {b} have no fixture left to play.")
    return fixture


def require_reporter(user: User, campaign: Campaign, a: str, b: str) -> bool:
    """Whether they played in the game. If not, they must be an organiser."""
    own = campaign.entry_of(user)
    playing = own is not None and own.pk in (a, b)
    if not playing and not campaign.is_run_by(user):
        raise PermissionDenied("Only its two players or an organiser can report a game.")
    if a == b:
        raise BadInput("a game needs two different entries.", field="b")
    return playing


@transaction.atomic
def report(
    *,
    user: User,
    campaign: Campaign,
    a: str,
    b: str,
    telling: Telling,
    fixture_id: str | None = None,
    key: str = "",
    scenario: str = "",
) -> tuple[Result, bool]:
    """A game at the table, and whether it is new. A repeated `key` gives its first result."""
    campaign = hold(campaign.pk)
    playing = require_reporter(user, campaign, a, b)
    if key and (known := campaign.results.filter(key=key).first()):
        return known, False
    require_running(campaign)
    entries = playing_entry(campaign, "a", a), playing_entry(campaign, "b", b)
    fixture = _fixture_for(campaign, *entries, fixture_id, scenario)
    if earlier := fixture.results.exclude(status=Result.Status.VOID).first():
        if earlier.reporter == user and earlier.winner_id == telling.winner:
            return earlier, False
        if playing:
            raise BadInput(f"This game has already been reported: {earlier}.")
        _strike(earlier, user, "{actor} replaced this report.")
    result = Result.objects.create(
        campaign=campaign,
        fixture=fixture,
        a=fixture.a,
        b=fixture.b,
        winner_id=telling.winner,
        reporter=user,
        key=key,
        seed=draw_seed(),
        sorties=_told(fixture.sides, muster(campaign, *fixture.sides.values()), telling),
        notes=telling.notes or "",
        photo=telling.photo or "",
    )
    note(result, user, "{actor} reported that " + result.headline + ".")
    if playing:
        move(fixture, Fixture.Status.REPORTED)
    else:
        count(result)
    return result, True


def move(fixture: Fixture, status: str) -> None:
    fixture.status, fixture.queued, fixture.commitments = status, False, {}
    fixture.save()


def _place(result: Result) -> None:
    """A result that was once in the log goes back to the same place."""
    result.status = Result.Status.CONFIRMED
    result.place = result.place or result.campaign.next_place()
    result.save()
    move(result.fixture, Fixture.Status.SETTLED)


def count(result: Result) -> None:
    """Put a result in the log and the news, inside the transaction that holds its campaign."""
    _place(result)
    note(result, None, result.headline + ".", news=True)
    recompute(result.campaign, result.fixture.sides.values())


def award(fixture: Fixture, entry: Entry, kind: str) -> None:
    """Points without a game. The caller recomputes."""
    result = Result(campaign=fixture.campaign, fixture=fixture, a=entry, winner=entry, kind=kind)
    _place(result)
    note(result, None, result.headline + ".", news=True)


def abandon(fixture: Fixture) -> None:
    """Close a fixture that will not be played. The caller recomputes."""
    left = [entry for entry in fixture.sides.values() if entry.is_active]
    if fixture.round and fixture.b and len(left) == 1 and not fixture.campaign.finished:
        award(fixture, left[0], Result.Kind.WALKOVER)
    else:
        move(fixture, Fixture.Status.CANCELLED)


def may_confirm(user: User, result: Result) -> bool:
    if result.fixture.side_of(user):
        return result.reporter_id != user.pk
    return result.campaign.is_run_by(user)


@transaction.atomic
def confirm(*, user: User, result: Result) -> Result:
    result = hold_part(result)
    if not may_confirm(user, result):
        raise PermissionDenied("Only the other player or an organiser can confirm a report.")
    if result.status == Result.Status.VOID:
        raise BadInput("This result is void.")
    if result.is_unconfirmed:
        note(result, user, "{actor} confirmed that " + result.headline + ".")
        count(result)
    return result


@transaction.atomic
def dispute(*, user: User, result: Result, reason: str) -> Result:
    result = hold_part(result)
    if not result.fixture.side_of(user) or result.reporter == user:
        raise PermissionDenied("Only the other player can dispute a report.")
    require_reason(reason)
    if not result.is_unconfirmed:
        raise BadInput(f"This result is {result.status}. Only an organiser can change it now.")
    if result.status == Result.Status.PENDING:
        result.status = Result.Status.DISPUTED
        result.save(update_fields=["status"])
        note(result, user, "{actor} disputed that " + result.headline + ".", reason)
    return result


def _strike(result: Result, user: User, text: str, reason: str = "") -> None:
    counted = result.status == Result.Status.CONFIRMED
    result.status = Result.Status.VOID
    result.save(update_fields=["status"])
    note(result, user, text, reason, news=counted)


def _reopen(result: Result) -> None:
    """A fixture that was arranged is to play again, if both sides are still there."""
    fixture = result.fixture
    fixture.campaign = result.campaign
    arranged = fixture.round or (fixture.deadline and result.place is None)
    present = fixture.b and all(entry.is_active for entry in fixture.sides.values())
    if arranged and present and not result.campaign.finished:
        move(fixture, Fixture.Status.OPEN)
    else:
        move(fixture, Fixture.Status.CANCELLED)


@transaction.atomic
def withdraw(*, user: User, result: Result) -> Result:
    result = hold_part(result)
    if result.reporter != user:
        raise PermissionDenied("Only whoever made a report can withdraw it.")
    if result.status == Result.Status.CONFIRMED:
        raise BadInput("This result is confirmed. Only an organiser can change it now.")
    if result.is_unconfirmed:
        _strike(result, user, "{actor} withdrew the report that " + result.headline + ".")
        _reopen(result)
    return result


@transaction.atomic
def void(*, user: User, result: Result, reason: str) -> Result:
    result = hold_part(result)
    require_organiser(user, result.campaign)
    require_reason(reason)
    if result.status != Result.Status.VOID:
        _strike(result, user, "{actor} voided the result that " + result.headline + ".", reason)
        _reopen(result)
        recompute(result.campaign, result.fixture.sides.values())
    return result


@transaction.atomic
def correct(*, user: User, result: Result, telling: Telling, reason: str) -> Result:
    """Make a result say this, at its old place in the log. It also restores a void one."""
    result = hold_part(result)
    require_organiser(user, result.campaign)
    require_reason(reason)
    fixture, was = result.fixture, result.headline
    if result.b_id is None:
        raise BadInput("A bye or a walkover can be voided, but not corrected.")
    if fixture.results.exclude(pk=result.pk).exclude(status=Result.Status.VOID).exists():
        raise BadInput("Another result now stands for this fixture. Correct that one.")
    if telling.ships and result.kind == Result.Kind.ENGINE:
        raise BadInput(
            "kills and losses come from the battle, which stays as fought.", field="ships"
        )
    if not _retell(result, telling) and result.status == Result.Status.CONFIRMED:
        return result
    text = "{actor} ruled that " + result.headline
    text += "." if was == result.headline else f", not that {was}."
    if result.place is None and fixture.side_of(user):
        # No one confirms their own game, so an organiser who played has only made a new report.
        result.status, result.reporter = Result.Status.PENDING, user
        result.save()
        move(fixture, Fixture.Status.REPORTED)
        note(result, user, text, reason)
    else:
        _place(result)
        note(result, user, text, reason, news=True)
        recompute(result.campaign, fixture.sides.values())
    return result


def _retell(result: Result, telling: Telling) -> bool:
    """Whether this changes anything."""
    before = result.winner_id, result.flown, result.notes
    result.sorties = _told(result.fixture.sides, result.flown, telling)
    result.winner_id = telling.winner
    if telling.notes is not None:
        result.notes = telling.notes
    if new_photo := bool(telling.photo or (telling.remove_photo and result.photo)):
        discard(result.photo)
        result.photo = telling.photo or ""
    return new_photo or before != (result.winner_id, result.flown, result.notes)
