"""Every write to a result. Each is safe to repeat, and refolds the log when it changes it."""

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.engine.core.errors import BadInput
from battles.ownership import Stale
from fleet.accounts.models import User
from fleet.campaigns.fixtures.line_ups import muster
from fleet.campaigns.fixtures.settling import (
    abandon,
    award,
    count,
    move,
    place,
    reopen,
    require_last_knockout,
    strike,
)
from fleet.campaigns.models import Campaign, Fixture, Result
from fleet.campaigns.permissions import (
    hold,
    hold_part,
    note,
    require_organiser,
    require_reason,
)
from fleet.campaigns.recompute import recompute
from fleet.campaigns.results import agreeing, matching
from fleet.campaigns.results.agreeing import may_confirm
from fleet.campaigns.results.matching import fixtures_between
from fleet.campaigns.results.telling import Telling, differences, write_facts, write_story
from fleet.play.simulated.fighting import draw_seed

__all__ = [
    "Telling",
    "abandon",
    "award",
    "confirm",
    "correct",
    "count",
    "dispute",
    "fixtures_between",
    "may_confirm",
    "move",
    "muster",
    "report",
    "require_reporter",
    "strike",
    "void",
    "withdraw",
]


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
    another: bool = False,
) -> tuple[Result, bool]:
    """A game at the table, and whether it is new. A second telling goes into the first's result.

    `another` says that this is not a game that either of them has already reported.
    """
    campaign = hold(campaign.pk)
    require_reporter(user, campaign, a, b)
    if known := matching.result_with_key(campaign, key):
        return _resend(user, known, {a, b}, telling, key), False
    entries = matching.entries_in(campaign, a, b, fixture_id)
    if not (fixture_id or another):
        fixture_id = matching.likely_fixture(user, *entries, telling)
    fixture = matching.fixture_for(campaign, *entries, fixture_id, scenario)
    result = matching.standing_result(fixture)
    if result and _overrules(user, result, telling):
        strike(result, user, "{actor} replaced this report.")
        result = None
    new = result is None
    if result is None:
        result = _begin(user, fixture, telling, key)
    else:
        agreeing.add_to(result, user, telling)
    result.receipts.create(user=user, key=key, digest=telling.digest)
    return result, new


def _resend(user: User, result: Result, entries: set[str], telling: Telling, key: str) -> Result:
    """The same report again changes nothing. One that says something else amends it."""
    if entries != {result.a_id, result.b_id}:
        raise BadInput("this was used for a game between other players.", field="key")
    digests = [receipt.digest for receipt in result.receipts.filter(key=key)]
    # The sender may go back on their own change, but a late retry never undoes someone else's.
    theirs = result.is_unconfirmed and result.reporter_id == user.pk
    repeated = telling.digest in (digests[-1:] if theirs else digests)
    # A result may have been stored with a key and no receipt.
    if not repeated and (digests or result.is_unconfirmed):
        agreeing.add_to(result, user, telling, resent=True)
        result.receipts.create(user=user, key=key, digest=telling.digest)
    return result


def _overrules(user: User, earlier: Result, telling: Telling) -> bool:
    contradicts = earlier.is_unconfirmed and earlier.winner_id != telling.winner
    return (
        contradicts and telling.revision is None and agreeing.records_alone(user, earlier.fixture)
    )


def _begin(user: User, fixture: Fixture, telling: Telling, key: str) -> Result:
    if fixture.status == Fixture.Status.SETTLED:
        raise BadInput(f"{fixture.a} and {fixture.b} have no fixture left to play.")
    result = Result(
        campaign=fixture.campaign,
        fixture=fixture,
        a=fixture.a,
        b=fixture.b,
        reporter=user,
        key=key,
        seed=draw_seed(),
        sorties=msgspec.to_builtins(muster(fixture.campaign, fixture.a, fixture.sides["b"])),
    )
    write_facts(result, telling)
    write_story(result, telling, replacing=True)
    result.save()
    note(result, user, "{actor} reported that " + result.headline + ".")
    if agreeing.records_alone(user, fixture):
        count(result)
    else:
        move(fixture, Fixture.Status.REPORTED)
    return result


@transaction.atomic
def confirm(*, user: User, result: Result, revision: int | None = None) -> Result:
    """With a `revision`, only if the report is still as it was then."""
    result = hold_part(result)
    if result.status == Result.Status.CONFIRMED and result.fixture.side_of(user):
        return result
    if not may_confirm(user, result):
        raise PermissionDenied("Only the other player or an organiser can confirm a report.")
    if result.status == Result.Status.VOID:
        raise BadInput("This result is void.")
    if result.is_unconfirmed:
        if revision not in (None, result.revision):
            raise Stale("This report has changed since you read it. Look again before you agree.")
        agreeing.agree(user, result)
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


@transaction.atomic
def withdraw(*, user: User, result: Result) -> Result:
    result = hold_part(result)
    if not agreeing.may_withdraw(user, result):
        raise PermissionDenied(
            "Only whoever made a report can withdraw it, and not once the other has changed it."
        )
    if result.status == Result.Status.CONFIRMED:
        raise BadInput("This result is confirmed. Only an organiser can change it now.")
    if result.is_unconfirmed:
        strike(result, user, "{actor} withdrew the report that " + result.headline + ".")
        reopen(result)
    return result


@transaction.atomic
def void(*, user: User, result: Result, reason: str) -> Result:
    result = hold_part(result)
    require_organiser(user, result.campaign)
    require_reason(reason)
    if result.status != Result.Status.VOID:
        require_last_knockout(result.fixture)
        strike(result, user, "{actor} voided the result that " + result.headline + ".", reason)
        reopen(result)
    return result


@transaction.atomic
def correct(*, user: User, result: Result, telling: Telling, reason: str) -> Result:
    """Make a result say this, at its old place in the log. It also restores a void one."""
    result = hold_part(result)
    require_organiser(user, result.campaign)
    require_reason(reason)
    _require_correctable(result, telling)
    fixture, was, changes = result.fixture, result.headline, differences(result, telling)
    counted = result.status == Result.Status.CONFIRMED
    if "winner" in changes or not counted:
        require_last_knockout(fixture)
    _clear_walkover(user, result)
    write_facts(result, telling)
    if not write_story(result, telling, replacing=True) and not changes and counted:
        return result
    result.revision += 1
    text = "{actor} ruled that " + result.headline
    text += "." if was == result.headline else f", not that {was}."
    if result.place is None and not agreeing.may_rule(user, fixture):
        # No one confirms their own game, so an organiser who played has only made a new report.
        result.status, result.reporter = Result.Status.PENDING, user
        result.save()
        move(fixture, Fixture.Status.REPORTED)
        note(result, user, text, reason)
    else:
        place(result)
        note(result, user, text, reason, news=True)
    recompute(result.campaign, fixture.sides.values())
    return result


def _require_correctable(result: Result, telling: Telling) -> None:
    if result.b_id is None:
        raise BadInput("A bye or a walkover can be voided, but not corrected.")
    if telling.ships and result.kind == Result.Kind.ENGINE:
        raise BadInput(
            "kills and losses come from the battle, which stays as fought.", field="ships"
        )


def _clear_walkover(user: User, result: Result) -> None:
    """A walkover that only came of voiding this result gives way to it. No other result does."""
    other = matching.standing_result(result.fixture)
    if other is None or other == result:
        return
    if other.b_id or result.fixture.closed_by != Fixture.Closer.DEPARTURE:
        raise BadInput("Another result now stands for this fixture. Correct that one.")
    strike(other, user, "{actor} restored the game in place of this result.")
