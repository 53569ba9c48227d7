"""One report that both players add to. It counts when the one who did not last change it agrees."""

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import OPPONENT
from battles.ownership import Stale
from fleet.accounts.models import User
from fleet.campaigns.fixtures.settling import count, put_forward
from fleet.campaigns.models import Fixture, Result
from fleet.campaigns.permissions import note
from fleet.campaigns.results import sheet
from fleet.campaigns.results.telling import (
    Telling,
    differences,
    owes_losses,
    write_story,
)


def records_alone(user: User, fixture: Fixture) -> bool:
    """An organiser's word counts at once, unless they played someone who can answer it."""
    side = fixture.side_of(user)
    unanswerable = side is None or fixture.sides[OPPONENT[side]].user_id is None
    return unanswerable and fixture.campaign.is_run_by(user)


def may_rule(user: User, fixture: Fixture) -> bool:
    """At a one-day event that includes an organiser's own game, or the hall could stall."""
    campaign = fixture.campaign
    return records_alone(user, fixture) or (campaign.is_event and campaign.is_run_by(user))


def may_confirm(user: User, result: Result) -> bool:
    opposes = result.fixture.side_of(user) is not None and result.reporter_id != user.pk
    return opposes or may_rule(user, result.fixture)


def may_withdraw(user: User, result: Result) -> bool:
    """Only a report that they began, and that the other player has not since changed."""
    first = result.receipts.first()
    return result.reporter_id == user.pk and (first is None or first.user_id == user.pk)


def agree(user: User, result: Result) -> None:
    note(result, user, "{actor} confirmed that " + result.headline + ".")
    count(result)


def add_to(result: Result, user: User, telling: Telling, *, resent: bool = False) -> None:
    """Put a second telling into a game's result. `resent` is for one whose key is known."""
    if not result.is_unconfirmed:
        _add_to_settled(result, telling)
        return
    changes, own = differences(result, telling), result.reporter_id == user.pk
    amends_own = own and (resent or telling.revision is not None)
    seen = telling.revision == result.revision or amends_own
    if not seen and telling.revision is not None:
        raise Stale("This report has changed since you read it.", result.revision)
    if not seen and "winner" in changes:
        raise BadInput(
            f"This battle has already been reported: {result}. Change or dispute that report, "
            "or say that this was another battle."
        )
    side, told = result.fixture.side_of(user), result.told
    alone = own and not result.receipts.exclude(user=user).exists()
    sheet.write_facts(result, telling)
    retold = write_story(result, telling, replacing=alone or telling.revision is not None)
    if changes or retold:
        result.revision += 1
        text = "changed" if own else "added to"
        note(result, user, f"{{actor}} {text} the report that {result.headline}.")
    # Filling in one's own side, with no kill that the other has not admitted, disputes nothing.
    fills_own_side = side is not None and changes == {side} and side not in told
    claims_more = side is not None and owes_losses(result, OPPONENT[side])
    agrees = not own and (not changes or (fills_own_side and not claims_more))
    # Only confirming it ends a dispute. A note or one's own ships leave the dispute standing.
    is_disputed = result.status == Result.Status.DISPUTED
    if records_alone(user, result.fixture) or (agrees and not is_disputed):
        agree(user, result)
    elif changes and not agrees:
        put_forward(result, user)
    else:
        result.save()


def _add_to_settled(result: Result, telling: Telling) -> None:
    """It takes notes and a first photo, and nothing that would change what counts."""
    if result.status == Result.Status.VOID:
        raise BadInput("That report is void. Open the form again to make a new one.")
    new_photo = result.photo and (telling.photo or telling.remove_photo)
    if result.kind != Result.Kind.TABLE or new_photo or differences(result, telling):
        raise BadInput(f"This battle already counts: {result}. Only an organiser can change it.")
    if write_story(result, telling, replacing=False):
        result.save()
