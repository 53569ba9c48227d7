"""Reporting a game that was played at the table. It is safe to repeat."""

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.fixtures import life, missions
from fleet.campaigns.fixtures.finding import standing_result
from fleet.campaigns.fixtures.line_ups import muster
from fleet.campaigns.fixtures.settling import (
    count,
    new_result,
    put_forward,
    strike,
)
from fleet.campaigns.models import Campaign, Fixture, Result
from fleet.campaigns.permissions import hold, note
from fleet.campaigns.results import agreeing, matching, sheet
from fleet.campaigns.results.telling import Telling, write_story
from fleet.play.simulated.fighting import draw_seed


def require_reporter(user: User, campaign: Campaign, a: str, b: str) -> bool:
    """Whether they played in the game. If not, they must be an organiser."""
    own = campaign.entry_of(user)
    playing = own is not None and own.pk in (a, b)
    if not playing and not campaign.is_run_by(user):
        raise PermissionDenied("Only its two players or an organiser can report a battle.")
    if a == b:
        raise BadInput("a battle needs two different entries.", field="b")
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
    after: int | None = None,
) -> tuple[Result, bool]:
    """A game at the table, and whether it is new. A second telling goes into the first's result.

    `another` says that this is not a game that either of them has already reported. A form
    says instead that it is their first game `after` that meeting, whoever reports it first.
    """
    campaign = hold(campaign.pk)
    require_reporter(user, campaign, a, b)
    if known := matching.result_with_key(campaign, key):
        return _resend(user, known, {a, b}, telling, key), False
    entries = matching.entries_in(campaign, a, b, fixture_id)
    if not fixture_id and after is not None:
        fixture_id = matching.meeting_after(*entries, after)
    elif not (fixture_id or another):
        fixture_id = matching.likely_fixture(user, *entries, telling)
    if campaign.format_rules.has_challenges:
        missions.bring(user, campaign, scenario)
    fixture = matching.fixture_for(*entries, fixture_id, scenario)
    result = standing_result(fixture)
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
        raise BadInput("this was used for a battle between other players.", field="key")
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
    if fixture.state == Fixture.State.SETTLED:
        raise BadInput(f"{fixture.a} and {fixture.b} have no fixture left to play.")
    counts_at_once = agreeing.records_alone(user, fixture)
    if not counts_at_once:
        life.require_way(fixture, Fixture.State.REPORTED)
    sorties = msgspec.to_builtins(muster(fixture))
    result = new_result(
        fixture, a=fixture.a, b=fixture.b, reporter=user, key=key, seed=draw_seed(), sorties=sorties
    )
    if telling.sheet is None:
        sheet.fill_in(result)
    sheet.write_facts(result, telling)
    write_story(result, telling, replacing=True)
    result.save()
    note(result, user, "{actor} reported that " + result.headline + ".")
    if counts_at_once:
        count(result)
    else:
        put_forward(result, user)
    return result
