"""An organiser's last word on a result: voiding it, or correcting it."""

from django.db import transaction

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns import notices
from fleet.campaigns.fixtures import reopening
from fleet.campaigns.fixtures.finding import standing_result
from fleet.campaigns.fixtures.settling import (
    place,
    put_forward,
    require_last_knockout,
    strike,
)
from fleet.campaigns.models import Fixture, Result
from fleet.campaigns.permissions import hold_part, note, require_organiser, require_reason
from fleet.campaigns.recompute import recompute
from fleet.campaigns.results import agreeing, sheet
from fleet.campaigns.results.telling import Telling, differences, write_story


@transaction.atomic
def void(*, user: User, result: Result, reason: str) -> Result:
    result = hold_part(result)
    require_organiser(user, result.campaign)
    require_reason(reason)
    if result.status != Result.Status.VOID:
        require_last_knockout(result.fixture)
        strike(result, user, "{actor} voided the result that " + result.headline + ".", reason)
        reopening.after_void(result)
        recompute(result.campaign, result.fixture.sides.values())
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
    _require_place_in_round(fixture)
    _clear_walkover(user, result)
    sheet.write_facts(result, telling)
    if not write_story(result, telling, replacing=True) and not changes and counted:
        return result
    result.revision += 1
    text = "{actor} ruled that " + result.headline
    text += "." if was == result.headline else f", not that {was}."
    if result.place is None and not agreeing.may_rule(user, fixture):
        # No one confirms their own game, so an organiser who played has only made a new report.
        put_forward(result, user)
        note(result, user, text, reason)
    else:
        place(result)
        note(result, user, text, reason, news=True)
        if "winner" in changes or not counted:
            notices.result_news(result, ", by an organiser’s ruling")
    recompute(result.campaign, fixture.sides.values())
    return result


def _require_correctable(result: Result, telling: Telling) -> None:
    if result.b_id is None:
        raise BadInput("A bye or a walkover can be voided, but not corrected.")
    if telling.ships and result.kind == Result.Kind.ENGINE:
        raise BadInput(
            "kills and losses come from the battle, which stays as fought.", field="ships"
        )


def _require_place_in_round(fixture: Fixture) -> None:
    """A fixture that was called off cannot come back to a round in which another replaced it."""
    has_left_its_round = fixture.round is not None and fixture.state == Fixture.State.CANCELLED
    rules = fixture.campaign.format_rules
    if has_left_its_round and (obstacle := rules.obstacle_to_reopening(fixture)):
        raise BadInput(obstacle)


def _clear_walkover(user: User, result: Result) -> None:
    """A walkover that only came of voiding this result gives way to it. No other result does."""
    other = standing_result(result.fixture)
    if other is None or other == result:
        return
    if other.b_id or result.fixture.closed_by != Fixture.Closer.DEPARTURE:
        raise BadInput("Another result now stands for this fixture. Correct that one.")
    strike(other, user, "{actor} restored the battle in place of this result.")
