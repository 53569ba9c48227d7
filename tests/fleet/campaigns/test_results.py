import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.engine.core.errors import BadInput
from fleet.campaigns.models import Fixture
from fleet.campaigns.organising import running
from fleet.campaigns.results import disputes, rulings
from fleet.campaigns.results.telling import Telling
from tests.fleet.campaigns.club import Club, seed_rolling


def status(thing):
    thing.refresh_from_db()
    return thing.state if isinstance(thing, Fixture) else thing.status


def test_a_report_counts_only_when_the_other_player_confirms_it(club, stranger):
    a, b = club.entries
    third = club.join()
    result = club.report(a, b, a)
    assert (result.status, club.line(a).wins) == ("pending", 0)
    for user in (a.user, third.user, stranger):
        with pytest.raises(PermissionDenied):
            disputes.confirm(user=user, result=result)
    for _ in range(2):
        disputes.confirm(user=b.user, result=result)
    assert (club.line(a).wins, club.line(b).losses, round(club.line(a).rating)) == (1, 1, 1662)
    assert club.trail()[-3:] == [
        f"{a} reported that {a} beat {b}.",
        f"{b} confirmed that {a} beat {b}.",
        f"{a} beat {b}.",
    ]


def test_no_one_reports_a_game_that_is_not_theirs(club, stranger):
    a, b = club.entries
    for user in (club.join().user, stranger):
        with pytest.raises(PermissionDenied):
            club.report(a, b, a, by=user)


def test_an_organiser_who_plays_cannot_confirm_their_own_game_by_any_route(club):
    own, other = club.join(club.organiser), club.entries[0]
    result = club.report(own, other, own)
    with pytest.raises(PermissionDenied):
        disputes.confirm(user=club.organiser, result=result)
    disputes.dispute(user=other.user, result=result, reason="I won")
    club.correct(result, None)
    assert (status(result), club.line(own).draws) == ("pending", 0)
    club.void(result)
    club.correct(result, own)
    assert (status(result), club.line(own).wins) == ("pending", 0)


def test_an_organiser_settles_a_dispute(club):
    a, b = club.entries
    result = club.report(a, b, a)
    with pytest.raises(PermissionDenied):
        disputes.dispute(user=a.user, result=result, reason="No")
    disputes.dispute(user=b.user, result=result, reason="I won")
    assert status(result) == "disputed"
    club.correct(result, b)
    assert (status(result), club.line(b).wins) == ("confirmed", 1)
    assert club.trail()[-1] == f"organiser ruled that {b} beat {a}, not that {a} beat {b}."
    with pytest.raises(BadInput, match="Only an organiser"):
        disputes.dispute(user=b.user, result=result, reason="Late")


def test_withdrawing_a_report_reopens_its_challenge(club):
    a, b = club.entries
    fixture = club.challenge(a, b)
    result = club.report(b, a, b)
    assert (result.fixture, status(fixture)) == (fixture, "reported")
    disputes.withdraw(user=b.user, result=result)
    assert (status(result), status(fixture)) == ("void", "open")
    with pytest.raises(BadInput, match="void"):
        disputes.confirm(user=a.user, result=result)


def test_a_fixture_in_a_round_takes_one_result(organiser):
    club = Club(organiser, "league")
    a, b = club.entries
    with pytest.raises(BadInput, match="no fixture"):
        club.report(a, b, a)
    club.pair(1)
    first = club.report(a, b, a)
    assert club.report(a, b, a) == first
    with pytest.raises(BadInput, match="already been reported"):
        club.report(b, a, b)
    ruling = club.play(b, a, None)
    assert (status(first), ruling.status, club.line(a).draws) == ("void", "confirmed", 1)
    with pytest.raises(BadInput, match="no fixture"):
        club.play(a, b, a)
    club.void(ruling)
    assert club.play(a, b, b).fixture == first.fixture
    with pytest.raises(BadInput, match="Another result"):
        club.correct(ruling, a)


def test_bad_reports_name_their_field_and_store_nothing(club):
    a, b = club.entries
    third, foreign = club.join(), Club(club.organiser, players=1).entries[0]
    ship, _ = club.first_ship(a)
    absent = {(a.pk, flyer.key): ("absent", 0) for flyer in club.squadron(a).ready}
    for cause, game, ships in [
        ("b: a battle needs two", (a, a, a), {}),
        ("b: there is no such entry", (a, foreign, a), {}),
        ("winner:", (a, b, third), {}),
        ("not a ship in this battle", (a, b, a), {(b.pk, ship[1]): ("destroyed", 0)}),
        ("faced only", (a, b, a), {ship: ("survived", 9)}),
        ("at least one", (a, b, a), absent),
    ]:
        with pytest.raises(BadInput, match=cause):
            club.report(*game, ships=ships)
    assert not club.campaign.fixtures.exists()


def test_voiding_is_for_organisers_and_needs_a_reason(club):
    a, b = club.entries
    result = club.play(a, b, a)
    with pytest.raises(PermissionDenied):
        rulings.void(user=b.user, result=result, reason="Please")
    with pytest.raises(PermissionDenied):
        rulings.correct(user=b.user, result=result, telling=Telling(b.pk), reason="Please")
    with pytest.raises(BadInput, match="reason"):
        rulings.void(user=club.organiser, result=result, reason=" ")
    for _ in range(2):
        club.void(result)
    assert [note.detail for note in result.trail.filter(text__contains="voided")] == ["Wrong table"]


def state_of(club):
    """Each playing of a game has a new id, so a career says only whether it names one."""
    named = ("fell_in", "ace_in")
    return club.table(), [c | {name: bool(c[name]) for name in named} for c in club.careers()]


def replayed(club, *games):
    """The table and careers after these games, which are then undone."""
    with transaction.atomic():
        for game in games:
            game()
        state = state_of(club)
        transaction.set_rollback(True)
    return state


def test_a_void_or_a_correction_leaves_all_as_if_it_had_always_been_so(organiser, fix_seed):
    club = Club(organiser, players=3, permadeath=True, underdog=False)
    a, b, c = club.entries
    ship, pilot = club.first_ship(a)
    fix_seed(seed_rolling(1, pilot))
    fatal = {ship: ("destroyed", 1)}

    def later():
        club.play(a, c, a, ships={ship: ("survived", 2)})
        club.play(b, c, None)

    never = replayed(club, later)
    lost = replayed(club, lambda: club.play(a, b, b, ships=fatal), later)
    won = replayed(club, lambda: club.play(a, b, a), later)
    assert len({str(state) for state in (never, lost, won)}) == 3

    first = club.play(a, b, a)
    later()
    club.correct(first, b, fatal)
    assert state_of(club) == lost
    assert club.campaign.pilots.get(pilot=pilot).fell_in == first.pk
    club.void(first)
    assert state_of(club) == never
    club.correct(first, a, {ship: ("survived", 0)})
    assert state_of(club) == won


def test_a_finished_season_takes_no_more_games_but_can_be_corrected(club):
    a, b = club.entries
    result, fixture = club.play(a, b, a), club.challenge(a, b)
    running.set_finished(user=club.organiser, campaign=club.campaign, finished=True)
    assert status(fixture) == "cancelled"
    with pytest.raises(BadInput, match="finished"):
        club.report(a, b, a)
    club.correct(result, b)
    assert club.line(b).rank == 1


def test_a_dispute_leads_with_its_reason_for_those_in_the_campaign(organiser, stranger, visit):
    club = Club(organiser, visibility="public")
    a, b = club.entries
    result = disputes.dispute(user=b.user, result=club.report(a, b, a), reason="I held <the> gate.")
    top = visit(organiser).get(result.get_absolute_url()).text.split("The two sides")[0]
    assert "I held &lt;the&gt; gate." in top
    assert "Correct it" in top
    page = visit(stranger).get(result.get_absolute_url()).text
    assert ("Disputed" in page, "I held" in page) == (True, False)
