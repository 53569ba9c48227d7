"""Attacks, garrisons and rivals: each an ordinary fixture, settled in the usual ways."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.registry import GAMES
from fleet.campaigns.entries import joining
from fleet.campaigns.fixtures import arranging, engine_queue, fighting
from fleet.campaigns.formats.sector import attacks
from fleet.campaigns.models import Fixture
from fleet.campaigns.results import disputes
from fleet.campaigns.results.forfeits import forfeit, reopen
from fleet.campaigns.rounds.undoing import undo_round
from fleet.play.matches.fixtures import fly_fixture
from fleet.play.matches.playing import hand_over
from tests.fleet.campaigns.club import EAGLES
from tests.fleet.campaigns.formats.sector.front import Front
from tests.tasks import run_tasks

CORE = 0


@pytest.fixture
def front(organiser):
    return Front(organiser)


def test_the_winner_holds_the_system_and_a_void_gives_it_back(front):
    ann, bo = front.entries
    fixture = front.attack(ann)
    system = fixture.system
    assert (fixture.against_garrison, fixture.scenario, fixture.round) == (True, system.scenario, 1)
    assert front.holder(system.number) is None
    result = front.settle(fixture)
    assert front.holder(system.number) == ann.pk
    assert f"{ann} took {system} from its garrison." in front.trail()
    assert [row["entry"] for row in front.table()] == [ann.pk, bo.pk]
    front.void(result)
    assert front.holder(system.number) is None
    front.correct(result, ann)
    assert front.holder(system.number) == ann.pk


@pytest.mark.parametrize("winner", ["b", None])
def test_a_defeat_or_a_draw_takes_nothing(front, winner):
    fixture = front.attack(front.entries[0])
    front.settle(fixture, winner)
    assert front.holder(fixture.system.number) is None
    assert len(front.table()) == 2


def test_one_attack_a_round_on_what_is_in_reach(front, stranger):
    ann, bo = front.entries
    war = front.war
    far = next(s.number for s in war.stars if s.number not in war.reach(ann.pk) and not s.is_start)
    for number, cause in ((far, "out of reach"), (front.home(bo).number, "is a home")):
        with pytest.raises(BadInput, match=cause):
            front.attack(ann, number)
    one, other, *_ = war.targets(ann.pk)
    assert front.attack(ann, one) == front.attack(ann, one)
    with pytest.raises(BadInput, match="already attacked"):
        front.attack(ann, other)
    for user, entry in ((stranger, None), (bo.user, ann.pk), (front.organiser, ann.pk)):
        with pytest.raises(PermissionDenied):
            attacks.attack(user=user, campaign=front.campaign, system="", entry=entry)


def test_an_attacker_can_think_again_and_the_first_attack_then_stays_off(front):
    ann, _ = front.entries
    one, other, *_ = front.war.targets(ann.pk)
    arranging.call_off(user=ann.user, fixture=(first := front.attack(ann, one)))
    front.attack(ann, other)
    with pytest.raises(BadInput, match="taken the place"):
        reopen(user=front.organiser, fixture=first)


def test_a_system_is_attacked_once_a_round_and_later_games_stay_as_fought(front):
    ann, bo = front.entries
    front.march(ann, CORE), front.march(bo, CORE)
    first = front.attack(ann, CORE)
    with pytest.raises(BadInput, match="has an attack on it"):
        front.attack(bo, CORE)
    front.next_round()
    with pytest.raises(BadInput, match="has an attack on it"):
        front.attack(bo, CORE)
    taken = front.settle(first)
    second = front.attack(bo, CORE)
    assert second.b == ann
    with pytest.raises(PermissionDenied):
        arranging.call_off(user=ann.user, fixture=second)
    front.settle(second)
    front.void(taken)
    assert front.holder(CORE) == bo.pk
    front.settle(first)
    assert front.holder(CORE) == bo.pk


def test_leaving_gives_a_walkover_and_a_garrison_then_defends_what_is_left(front):
    ann, bo = front.entries
    front.march(ann, CORE), front.march(bo, CORE)
    front.take(ann, CORE), front.next_round()
    front.attack(bo, CORE)
    joining.drop(user=ann.user, entry=ann)
    assert front.holder(CORE) == bo.pk
    front.next_round()
    war = front.war
    theirs = next(number for number in war.targets(bo.pk) if war.holders.get(number) == ann.pk)
    assert front.attack(bo, theirs).against_garrison


def test_an_absent_attacker_takes_nothing(front):
    fixture = front.attack(ann := front.entries[0])
    forfeit(user=front.organiser, fixture=fixture, absent=[ann.pk])
    assert front.holder(fixture.system.number) is None


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_committing_against_a_garrison_fights_at_once(organiser, rules):
    front = Front(organiser, players=1, rules=rules)
    fixture = front.attack(ann := front.entries[0])
    result = fighting.commit(user=ann.user, fixture=fixture)
    assert result.battle.report.outcome.winner == {ann: "a", fixture.b: "b"}.get(result.winner)
    assert (front.holder(fixture.system.number) == ann.pk) == (result.winner == ann)
    assert {career["entry"] for career in front.careers()} == {ann.pk}


def test_a_garrison_is_scaled_to_its_attacker_and_neither_hires(organiser):
    front, whole = Front(organiser, players=1, start=False), EAGLES.stock.fleets[0]
    front.join(content=replace(whole, ships=whole.ships[:2]))
    front.next_round()
    for entry in front.entries:
        fixture = front.attack(entry)
        own, theirs = (
            sum(f.points for f in s.flyers) for s in fighting.forces_in(fixture).values()
        )
        assert own == front.squadron(entry).strength
        assert 0.85 <= theirs / (own * fixture.system.defence / 100) <= 1


def test_a_table_report_against_a_garrison_waits_for_an_organiser(front):
    fixture = front.attack(ann := front.entries[0])
    result = front.report(ann, fixture.b, ann)
    assert result.flown["b"]
    assert front.holder(fixture.system.number) is None
    disputes.confirm(user=front.organiser, result=result)
    assert front.holder(fixture.system.number) == ann.pk


def test_a_garrison_is_flown_against_in_the_browser(front):
    fixture = front.attack(ann := front.entries[0])
    match = fly_fixture(user=ann.user, fixture=fixture)
    assert (match.status, match.sides["b"].commander) == ("playing", "standard")
    hand_over(match, ["a"])
    won = fixture.results.get(status="confirmed").winner == ann
    assert (front.holder(fixture.system.number) == ann.pk) == won == (match.winner == "a")


def test_the_engine_can_finish_a_round_of_garrisons(front):
    for entry in front.entries:
        front.attack(entry)
    assert engine_queue.resolve_all(user=front.organiser, campaign=front.campaign, number=1) == 2


def test_an_organiser_attacks_for_a_guest_who_has_no_fleet(organiser):
    front = Front(organiser, players=0, start=False)
    (guest,) = front.guests("Ada")
    front.next_round()
    result = front.take(guest)
    assert front.holder(result.fixture.system.number) == guest.pk


def test_rivals_attack_after_the_people_or_when_the_round_closes(organiser):
    front = Front(organiser, players=1, rivals=2)
    assert not Fixture.objects.exists()
    front.attack(front.entries[0])
    assert Fixture.objects.count() == 1
    run_tasks()
    assert [f.state for f in Fixture.objects.filter(a__computer=True)] == ["settled"] * 2
    front.next_round(), front.next_round()
    late = Fixture.objects.filter(round=2, a__computer=True)
    assert late.count() == 2
    assert {f.state for f in late.filter(b__computer=True)} == {"engine"}
    run_tasks()
    assert {f.state for f in late.filter(b__computer=True)} == {"settled"}
    assert not Fixture.objects.filter(round=3).exists()


def test_the_map_says_that_rivals_are_moving_until_a_worker_has_moved_them(organiser, visit):
    front = Front(organiser, players=1, rivals=2)
    client, asked = visit(organiser), reverse("campaigns:rivals_moving", args=[front.campaign.pk])
    assert asked not in client.get(front.campaign.get_absolute_url()).text
    front.attack(front.entries[0])
    assert asked in client.get(front.campaign.get_absolute_url()).text
    assert client.get(asked).status_code == 204
    run_tasks()
    assert client.get(asked)["HX-Refresh"] == "true"


def test_an_attack_takes_as_many_queries_with_many_rivals_as_with_two(organiser):
    def queries(rivals):
        front = Front(organiser, players=1, rivals=rivals)
        with CaptureQueriesContext(connection) as made:
            front.attack(front.entries[0])
        return len(made)

    assert queries(8) <= queries(2)


def test_the_rivals_battles_are_undone_with_their_round(organiser):
    front = Front(organiser, players=1, rivals=2)
    before = front.table(), front.careers()
    front.next_round()
    front.attack(front.entries[0])
    run_tasks()
    for number in (2, 1):
        undo_round(user=organiser, campaign=front.campaign, number=number)
    front.next_round()
    assert (front.table(), front.careers(), Fixture.objects.count()) == (*before, 0)


def test_one_person_plays_a_whole_season_alone(organiser):
    front = Front(organiser, players=0, start=False, season_rounds=4, winning_share=None)
    me, rival = front.join(organiser), front.add_rival()
    while not front.refreshed().finished:
        front.next_round()
        front.attack(me)
        run_tasks()
        for fixture in front.campaign.fixtures.filter(state="open"):
            fighting.commit(user=organiser, fixture=fixture)
    assert front.war.round == 4
    assert [Fixture.objects.filter(a=e, state="settled").count() for e in (me, rival)] == [4, 4]
