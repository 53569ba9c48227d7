"""How results enter and leave the log, and what becomes of their fixtures.

Each is called inside the transaction that holds the campaign, by a service that checked who asks.
"""

from django.utils.module_loading import import_string

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.models import Entry, Fixture, Result
from fleet.campaigns.permissions import note
from fleet.campaigns.recompute import recompute


def move(fixture: Fixture, status: str, closed_by: str = "") -> None:
    """Secret commitments stand until the fixture is closed, since a report may be withdrawn."""
    fixture.status, fixture.closed_by, fixture.queued = status, closed_by, False
    if status in (Fixture.Status.SETTLED, Fixture.Status.CANCELLED):
        fixture.commitments = {}
    fixture.save()
    if fixture.is_overdue and not fixture.deadline_met:
        # The task for its deadline found it reported. Named, since tasks import this module.
        import_string("fleet.campaigns.tasks.meet_deadline").enqueue(fixture.pk)


def place(result: Result, closed_by: str = "") -> None:
    """A result that was once in the log goes back to the same place."""
    result.status = Result.Status.CONFIRMED
    result.place = result.place or result.campaign.next_place()
    result.save()
    move(result.fixture, Fixture.Status.SETTLED, closed_by)


def count(result: Result) -> None:
    """Put a result in the log and the news."""
    place(result)
    note(result, None, result.news, news=True)
    recompute(result.campaign, result.fixture.sides.values())


def award(fixture: Fixture, entry: Entry, kind: str, closed_by: str = "") -> None:
    """Points without a game, or for a double forfeit none. The caller recomputes."""
    winner = None if kind == Result.Kind.FORFEIT else entry
    result = Result(campaign=fixture.campaign, fixture=fixture, a=entry, winner=winner, kind=kind)
    place(result, closed_by)
    note(result, None, result.news, news=True)


def abandon(fixture: Fixture) -> None:
    """Close a fixture that will not be played. The caller recomputes."""
    left = [entry for entry in fixture.sides.values() if entry.is_active]
    if fixture.campaign.finished:
        move(fixture, Fixture.Status.CANCELLED, Fixture.Closer.SEASON)
    elif not (fixture.round and fixture.b) or len(left) == 2:
        move(fixture, Fixture.Status.CANCELLED, Fixture.Closer.DEPARTURE)
    elif left:
        award(fixture, left[0], Result.Kind.WALKOVER, Fixture.Closer.DEPARTURE)
    else:
        award(fixture, fixture.a, Result.Kind.FORFEIT, Fixture.Closer.DEPARTURE)


def strike(result: Result, user: User | None, text: str, reason: str = "") -> None:
    """Make it void. The caller sees to its fixture, and recomputes."""
    counted = result.status == Result.Status.CONFIRMED
    result.status = Result.Status.VOID
    result.save(update_fields=["status"])
    note(result, user, text, reason, news=counted)


def reopen(result: Result) -> None:
    """After a strike: a fixture that was arranged is to play again, if both sides are there."""
    fixture = result.fixture
    fixture.campaign = result.campaign
    arranged = fixture.round or (fixture.deadline and result.place is None)
    present = fixture.b and all(entry.is_active for entry in fixture.sides.values())
    if arranged and present and not result.campaign.finished:
        move(fixture, Fixture.Status.OPEN)
    elif arranged and result.b_id:
        abandon(fixture)
    else:
        move(fixture, Fixture.Status.CANCELLED)
    recompute(result.campaign, fixture.sides.values())


def require_last_knockout(fixture: Fixture) -> None:
    """Who won a knockout game cannot change under a later round that was drawn from it."""
    if fixture.knockout and fixture.campaign.fixtures.filter(round__gt=fixture.round).exists():
        raise BadInput("The next knockout round is drawn. Undo it first.")
