"""One tap in the results grid: make a fixture say this, whatever it said before."""

from django.db import transaction

from fleet.accounts.models import User
from fleet.campaigns.fixtures.finding import standing_result
from fleet.campaigns.models import Fixture
from fleet.campaigns.permissions import hold_part, require_organiser
from fleet.campaigns.results import agreeing, disputes, reporting, rulings
from fleet.campaigns.results.forfeits import forfeit, reopen
from fleet.campaigns.results.telling import Telling

WINS = ("a", "draw", "b")
ABSENCES = ("a-absent", "b-absent", "both-absent")
OUTCOMES = (*WINS, *ABSENCES, "open")


@transaction.atomic
def set_outcome(*, user: User, fixture: Fixture, outcome: str) -> None:
    """`outcome` is one of `OUTCOMES`."""
    fixture = hold_part(fixture)
    require_organiser(user, fixture.campaign)
    sides: dict[str, str] = {side: entry.pk for side, entry in fixture.sides.items()}
    result = standing_result(fixture)
    played = result is not None and result.b_id is not None
    if outcome == "open" or (result and played != (outcome in WINS) and not result.is_unconfirmed):
        reopen(user=user, fixture=fixture)
    if outcome in ABSENCES:
        who = outcome.removesuffix("-absent")
        absent = [entry for side, entry in sides.items() if who in (side, "both")]
        forfeit(user=user, fixture=fixture, absent=absent)
    elif outcome in WINS:
        _record(user, fixture, Telling(sides.get(outcome)))


def _record(user: User, fixture: Fixture, telling: Telling) -> None:
    """What the players have reported is confirmed or corrected, so their kills are kept."""
    result = standing_result(fixture)
    if result is None:
        result, _ = reporting.report(
            user=user,
            campaign=fixture.campaign,
            a=fixture.a_id,
            b=fixture.b_id or "",
            telling=telling,
            fixture_id=fixture.pk,
        )
    elif result.winner_id != telling.winner:
        reason = "Changed in the results grid."
        result = rulings.correct(user=user, result=result, telling=telling, reason=reason)
    if result.is_unconfirmed and agreeing.may_confirm(user, result):
        disputes.confirm(user=user, result=result)
