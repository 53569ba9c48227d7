from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django_tasks_db.models import DBTaskResult

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Doctrine
from battles.engine.verify import first_difference
from battles.models import Battle
from fleet.accounts.models import User
from fleet.campaigns.demo.season import install_demo
from fleet.campaigns.entries import joining
from fleet.campaigns.fixtures import arranging, engine_queue, fighting, tasks
from fleet.campaigns.models import Campaign, Fixture, Result
from fleet.campaigns.notices import WARNING
from fleet.campaigns.organising import running
from fleet.campaigns.results import disputes, reporting
from fleet.campaigns.results.telling import Telling
from fleet.campaigns.rounds.starting import fixtures_of, pair_round
from fleet.collection.fleets.services import import_fleet
from tests.fleet.campaigns.club import EAGLES, Club
from tests.tasks import run_tasks


def test_a_challenge_is_made_once_and_either_player_can_decline_it(club):
    a, b = club.entries
    fixture = club.challenge(a, b)
    assert club.challenge(b, a) == fixture
    with pytest.raises(BadInput, match="yourself"):
        club.challenge(a, a)
    with pytest.raises(PermissionDenied):
        arranging.call_off(user=club.join().user, fixture=fixture)
    arranging.call_off(user=b.user, fixture=fixture)
    assert club.challenge(a, b) != fixture


def test_rounds_come_in_order_and_take_turns_through_the_scenarios(organiser):
    scenarios = [scenario.key for scenario in EAGLES.scenarios[1:3]]
    club = Club(organiser, "swiss", players=4, scenarios=scenarios)
    with pytest.raises(BadInput, match="next round is 1"):
        club.pair(2)
    with pytest.raises(PermissionDenied):
        pair_round(user=club.entries[0].user, campaign=club.campaign, number=1)
    first = club.pair(1)
    assert club.pair(1) == first
    assert [club.pair(number)[0].scenario for number in (1, 2, 3)] == [*scenarios, scenarios[0]]
    assert (
        club.campaign.fixtures.count()
        == len({frozenset((f.a, f.b)) for f in club.campaign.fixtures.all()})
        == 6
    )
    with pytest.raises(PermissionDenied):
        arranging.call_off(user=first[0].a.user, fixture=first[0])


@pytest.mark.parametrize(("form", "points"), [("swiss", 3), ("league", 0)])
def test_a_bye_scores_in_swiss_but_not_in_a_league(organiser, form, points):
    club = Club(organiser, form, players=3)
    byes = [club.pair(number)[-1] for number in (1, 2, 3)]
    assert {(bye.a, bye.b) for bye in byes} == {(entry, None) for entry in club.entries}
    assert {row["points"] for row in club.table()} == {points}


def test_what_would_rewrite_play_cannot_change_once_it_has_begun(club):
    running.update_campaign(user=club.organiser, campaign=club.campaign, permadeath=True)
    club.challenge(*club.entries)
    with pytest.raises(BadInput, match="permadeath: this cannot change"):
        running.update_campaign(user=club.organiser, campaign=club.campaign, permadeath=False)


def test_the_engine_fights_what_was_committed_and_careers_come_from_its_report(organiser, rules):
    club = Club(organiser, rules=rules)
    a, b = club.entries
    fixture, ships = club.challenge(a, b), [flyer.key for flyer in club.squadron(a).ready[1:]]
    reckless = Doctrine(aggression="reckless")
    assert fighting.commit(user=a.user, fixture=fixture, doctrine=reckless, ships=ships) is None
    result = fighting.commit(user=b.user, fixture=fixture)
    report = result.battle.report
    assert first_difference(report) is None
    assert report.fleets["a"]["doctrine"]["aggression"] == "reckless"
    assert [sortie.ship for sortie in result.flown["a"]] == ships
    assert result.winner == {"a": a, "b": b}.get(report.outcome.winner)
    for side, entry in fixture.sides.items():
        told = {(s.pilot, s.kills) for s in report.ships if s.side == side}
        assert told <= {(career.name, career.kills) for career in entry.careers.filter(sorties=1)}
        lost = sum(s.fate == "destroyed" for s in report.ships if s.side == side)
        record = club.squadron(entry).record
        assert len(record.wrecks) + record.accounts[result.pk].replaced == lost


def test_a_commitment_is_checked_and_is_its_players_alone(club):
    a, b = club.entries
    fixture = club.challenge(a, b)
    with pytest.raises(PermissionDenied):
        fighting.commit(user=club.organiser, fixture=fixture)
    with pytest.raises(BadInput, match="no ships"):
        fighting.commit(user=a.user, fixture=fixture, ships=[])
    with pytest.raises(BadInput, match="cannot fly"):
        fighting.commit(user=a.user, fixture=fixture, ships=[club.squadron(b).ready[0].key])


def test_no_one_can_roll_again_even_by_voiding(organiser):
    club = Club(organiser, "swiss")
    (fixture,) = club.pair(1)
    result = club.fight(fixture)
    assert club.fight(fixture) == result
    club.void(result)
    club.let_deadlines_pass()
    with pytest.raises(BadInput, match="never rolled again"):
        club.fight(fixture)
    with pytest.raises(BadInput, match="never rolled again"):
        fighting.resolve(user=organiser, fixture=fixture)
    assert engine_queue.resolve_all(user=organiser, campaign=club.campaign, number=1) == 0
    assert Battle.objects.count() == 1


def test_later_battles_stay_as_fought_when_an_earlier_one_is_overruled(club):
    a, b = club.entries
    first, second = (club.fight(club.challenge(a, b)) for _ in range(2))
    stored = [result.battle.report_json for result in (first, second)]
    with pytest.raises(BadInput, match="stays as fought"):
        club.correct(first, None, {club.first_ship(a)[0]: ("survived", 3)})
    club.correct(first, None)
    assert club.line(a).draws >= 1
    club.void(first)
    assert [Result.objects.get(pk=r.pk).battle.report_json for r in (first, second)] == stored


def test_an_organiser_resolves_a_fixture_only_once_it_is_overdue(club):
    a, b = club.entries
    fixture = club.challenge(a, b)
    with pytest.raises(BadInput, match="not overdue"):
        fighting.resolve(user=club.organiser, fixture=fixture)
    club.let_deadlines_pass()
    with pytest.raises(PermissionDenied):
        fighting.resolve(user=a.user, fixture=fixture)
    assert fighting.resolve(user=club.organiser, fixture=fixture).status == "confirmed"


def test_a_whole_round_is_one_task_a_fixture_and_each_may_run_twice(organiser):
    club = Club(organiser, "swiss", players=6)
    played, *rest = club.pair(1)
    for expected in (3, 0):
        assert (
            engine_queue.resolve_all(user=organiser, campaign=club.campaign, number=1) == expected
        )
    club.report(played.a, played.b, played.a)
    run_tasks()
    for fixture in rest:
        tasks.fight_queued.call(fixture.pk)
    kinds = dict(club.campaign.results.values_list("fixture", "kind"))
    assert kinds == {played.pk: "table", **{fixture.pk: "engine" for fixture in rest}}
    assert Battle.objects.count() == 2


@pytest.mark.parametrize("auto_resolve", [False, True])
def test_a_deadline_is_a_deferred_task_that_acts_once(organiser, auto_resolve):
    club = Club(organiser, auto_resolve=auto_resolve, surcharges=False)
    fixture = club.challenge(*club.entries)
    queued = {row.task.name: row.run_after for row in DBTaskResult.objects.all()}
    warning = fixture.deadline - WARNING
    assert queued == {"meet_deadline": fixture.deadline, "warn_of_deadline": warning}
    run_tasks()
    assert not Result.objects.exists()
    club.let_deadlines_pass()
    run_tasks()
    tasks.meet_deadline.call(fixture.pk)
    assert sum("deadline passed" in line for line in club.trail()) == 1
    assert Result.objects.count() == auto_resolve


def test_a_deadline_that_has_been_moved_or_deleted_does_nothing(organiser):
    club = Club(organiser, auto_resolve=True)
    fixture = club.challenge(*club.entries)
    club.let_deadlines_pass()
    arranging.move_deadline(user=organiser, fixture=fixture, days=3)
    run_tasks()
    assert Fixture.objects.get().state == "open"
    club.fight(fixture)
    club.let_deadlines_pass()
    running.delete_campaign(user=organiser, campaign=club.campaign)
    run_tasks()
    assert not Battle.objects.exists()


def test_a_battle_that_the_engine_refuses_is_told_and_left_open(organiser, monkeypatch):
    club = Club(organiser, "swiss")
    club.pair(1)
    monkeypatch.setattr(EAGLES, "fleet_problems", lambda fleet: iter(["Outlawed."]))
    engine_queue.resolve_all(user=organiser, campaign=club.campaign, number=1)
    run_tasks()
    fixture = Fixture.objects.get()
    assert (fixture.state, fixture.was_fought_by_engine) == ("open", False)
    assert "Outlawed." in club.campaign.notes.first().detail


def test_the_demo_is_a_public_made_up_season_that_no_one_can_sign_in_to(db):
    campaign = install_demo()
    assert (install_demo(), Campaign.objects.public().get()) == (campaign, campaign)
    assert campaign.purchases.exists()
    assert "made-up" in campaign.name
    assert campaign.fixtures.filter(state="open").exists()
    assert campaign.pilots.filter(kills__gt=0).exists()
    for user in User.objects.all():
        assert not user.has_usable_password()
        assert not User.username_validator.regex.search(user.username)


def at_once(*actions):
    """Run each on a connection of its own, all from the same instant."""
    start = Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            start.wait()
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_act_once(organiser, owner):
    club = Club(organiser, "swiss", players=7)
    campaign, fleet = club.campaign, import_fleet(user=owner, content=EAGLES.stock.fleets[0])
    joins = at_once(
        *[lambda: joining.enter(user=owner, campaign=campaign, fleet=fleet, invite=campaign.invite)]
        * 4
    )
    assert sorted(new for _, new in joins) == [False, False, False, True]

    paired = at_once(*[lambda: pair_round(user=organiser, campaign=campaign, number=1)] * 4)
    assert sorted(paired) == [False, False, False, True]
    table, committed, overdue, queued = fixtures_of(campaign, 1)

    game = {"campaign": campaign, "a": table.a_id, "b": table.b_id, "telling": Telling(table.a_id)}
    reports = at_once(*[lambda: reporting.report(user=table.a.user, **game)[0]] * 4)
    (result,) = set(reports)
    confirmers = (table.b.user, organiser) * 2
    at_once(*(lambda user=user: disputes.confirm(user=user, result=result) for user in confirmers))

    players = (committed.a.user, committed.b.user) * 2
    at_once(*(lambda user=user: fighting.commit(user=user, fixture=committed) for user in players))

    club.let_deadlines_pass()
    at_once(*[lambda: fighting.resolve(user=organiser, fixture=overdue)] * 4)

    rounds = at_once(
        *[lambda: engine_queue.resolve_all(user=organiser, campaign=campaign, number=1)] * 4
    )
    assert sorted(rounds) == [0, 0, 0, 1]
    at_once(*[lambda: tasks.fight_queued.call(queued.pk)] * 4)

    assert (Result.objects.count(), Battle.objects.count()) == (4, 3)
    assert [row["wins"] + row["draws"] + row["losses"] for row in club.table()] == [1] * 8
    assert result.trail.filter(text__contains="confirmed").count() == 1
