"""Answering a report that waits: confirming, disputing or withdrawing it."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.engine.core.errors import BadInput
from battles.ownership import Stale
from fleet.accounts.models import User
from fleet.campaigns import notices
from fleet.campaigns.fixtures import life, reopening
from fleet.campaigns.fixtures.settling import strike
from fleet.campaigns.models import Fixture, Note, Result
from fleet.campaigns.permissions import hold_part, note, require_reason
from fleet.campaigns.recompute import recompute
from fleet.campaigns.results import agreeing
from fleet.campaigns.results.sheet import require_no_news


@transaction.atomic
def confirm(
    *, user: User, result: Result, revision: int | None = None, sheet: int | None = None
) -> Result:
    """With a `revision`, or a version of the `sheet`, only if nothing has changed since."""
    result = hold_part(result)
    if result.status == Result.Status.CONFIRMED and result.fixture.side_of(user):
        return result
    if not agreeing.may_confirm(user, result):
        raise PermissionDenied("Only the other player or an organiser can confirm a report.")
    if result.status == Result.Status.VOID:
        raise BadInput("This result is void.")
    if result.is_unconfirmed:
        if revision not in (None, result.revision):
            raise Stale("This report has changed since you read it. Look again before you agree.")
        require_no_news(result, sheet)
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
        life.move(result.fixture, Fixture.State.DISPUTED)
        notices.disputed(result, by=user.pk)
        note(result, user, f"{Note.DISPUTE}{result.headline}.", reason)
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
        reopening.after_void(result)
        recompute(result.campaign, result.fixture.sides.values())
    return result
