"""Fixtures that are settled with no game, and opening any fixture again."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.fixtures import life, reopening, settling
from fleet.campaigns.fixtures.finding import standing_result
from fleet.campaigns.fixtures.settling import require_last_knockout
from fleet.campaigns.models import Entry, Fixture, Result
from fleet.campaigns.permissions import hold_part, note, require_organiser, require_running
from fleet.campaigns.recompute import recompute


def _held(user: User, fixture: Fixture) -> Fixture:
    fixture = hold_part(fixture)
    require_organiser(user, fixture.campaign)
    return fixture


@transaction.atomic
def forfeit(*, user: User, fixture: Fixture, absent: Collection[str]) -> Result:
    """A walkover for whoever came, or nothing for either. No rating or career changes."""
    fixture = _held(user, fixture)
    if fixture.b is None:
        raise BadInput("A bye cannot be forfeited.")
    if not absent or not {fixture.a_id, fixture.b_id}.issuperset(absent):
        raise BadInput("name one or both of this fixture’s players.", field="absent")
    present = next((entry for entry in fixture.sides.values() if entry.pk not in absent), None)
    earlier = standing_result(fixture)
    if earlier and earlier.b_id is None and earlier.winner == present:
        return earlier
    require_running(fixture.campaign)
    require_last_knockout(fixture)
    if fixture.state == Fixture.State.CANCELLED:
        raise BadInput("This fixture is called off. Reopen it first.")
    if earlier and earlier.b_id and not earlier.is_unconfirmed:
        raise BadInput(f"This battle was played: {earlier}. Reopen it first.")
    if earlier:
        settling.strike(earlier, user, "{actor} replaced this with a forfeit.")
    missing = "{a} and {b}" if present is None else "{b}" if present == fixture.a else "{a}"
    note(fixture, user, "{actor} marked " + missing + " absent.")
    kind = Result.Kind.WALKOVER if present else Result.Kind.FORFEIT
    settling.award(fixture, present or fixture.a, kind)
    recompute(fixture.campaign, [])
    return fixture.results.get(status=Result.Status.CONFIRMED)


@transaction.atomic
def reopen(*, user: User, fixture: Fixture) -> None:
    """Put a fixture back as it was drawn. Its result, if it has one, becomes void."""
    fixture = _held(user, fixture)
    if fixture.b is None:
        return _restore_bye(user, fixture)
    if fixture.is_unreported:
        return None
    require_running(fixture.campaign)
    require_last_knockout(fixture)
    result = standing_result(fixture)
    gone = [entry for entry in fixture.sides.values() if not entry.is_active]
    # A round's fixture that was called off can still become the other player's walkover.
    if gone and (result or not fixture.round):
        raise BadInput(f"{gone[0]} has left. Bring them back first.")
    if obstacle := fixture.campaign.format_rules.obstacle_to_reopening(fixture):
        raise BadInput(obstacle)
    if result:
        settling.strike(result, user, "{actor} voided the result that " + result.headline + ".")
    note(fixture, user, "{actor} reopened {a} against {b}.", news=True)
    reopening.resume(fixture)
    return recompute(fixture.campaign, fixture.sides.values())


def _restore_bye(user: User, fixture: Fixture) -> None:
    if fixture.state == Fixture.State.CANCELLED:
        fixture.results.update(status=Result.Status.CONFIRMED)
        life.move(fixture, Fixture.State.SETTLED)
        note(fixture, user, "{actor} restored the bye of {a}.", news=True)
        recompute(fixture.campaign, [])


def _closed_by_departure(entry: Entry) -> QuerySet[Fixture]:
    theirs = Q(a=entry) | Q(b=entry)
    return entry.campaign.fixtures.filter(theirs, closed_by=Fixture.Closer.DEPARTURE)


def let_departures_stand(entry: Entry) -> None:
    """For a player who comes back unasked: what they gave up by leaving stays given up."""
    _closed_by_departure(entry).update(closed_by="")


def review_departures(user: User, entry: Entry) -> None:
    """Settle afresh the fixtures that someone's leaving closed, as this entry leaves or returns.

    When both have left, neither scores; when both are back, the game is to play. The caller
    recomputes.
    """
    for fixture in [] if entry.campaign.finished else _closed_by_departure(entry):
        result = standing_result(fixture)
        unchanged = not entry.is_active and (result is None or result.winner_id != entry.pk)
        replaced = entry.campaign.format_rules.obstacle_to_reopening(fixture)
        if unchanged or replaced or (result and _stands(result)):
            continue
        if result:
            settling.strike(result, user, "It no longer stands that " + result.headline + ".")
        reopening.resume(fixture)


def _stands(walkover: Result) -> bool:
    """Whether the season has moved on since: a deadline has passed, or more has been drawn."""
    fixture, since = walkover.fixture, walkover.created
    expired = fixture.deadline is not None and since < fixture.deadline < timezone.now()
    later = fixture.campaign.fixtures.filter(round__gt=fixture.round)
    return expired or later.filter(log_length__gte=walkover.place or 0).exists()
