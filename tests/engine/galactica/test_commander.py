"""The standard commander flies with purpose, follows doctrine, and sees no secrets."""

from collections import Counter

import pytest
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import Doctrine
from battles.engine.core.play import Battle, appoint, fight, prepare, run
from battles.engine.galactica.actions import Plan
from battles.engine.galactica.decisions import PickCrawl, PickTarget, PlanActions
from battles.engine.galactica.hexes import WEST
from tests.engine.galactica import RULES
from tests.engine.test_conformance import reachable

from .bench import VERSION_2, Bench, fleet, order, pilot, place, ship, unarmed, weapon

SQUADRON = RULES.stock.fleets[0]


def briefed(bench):
    """Side a's commander, and its plan for a1."""
    bench.game.find_tails()
    commander = RULES.commander("a", bench.setup.fleets["a"].doctrine, Dice(0))
    return commander, commander.answer(PlanActions("a", bench.table, bench.a))


def planned(bench):
    return briefed(bench)[1].actions


def picked(bench, arm=0):
    options = [*(foe.id for foe in bench.table.foes["a"]), "hold"]
    return briefed(bench)[0].answer(
        PickTarget("a", bench.table, bench.a, bench.a.arms[arm], options)
    )


def test_no_decision_reveals_a_plan_until_every_craft_has_one():
    setup = prepare(RULES, SQUADRON, SQUADRON)
    commanders, battle = appoint(setup, 3), Battle(setup, Dice(3))
    secrets, before = [], None
    while decision := battle.pending:
        answer = commanders[decision.side].answer(decision)
        if isinstance(decision, PlanActions):
            craft = decision.table.craft.values()
            found = {id(thing) for thing in reachable(decision) if isinstance(thing, Plan | Dice)}
            assert found <= {id(c.plan) for c in craft}  # These were revealed last round.
            table = [(c.speed, c.orders, c.plan) for c in craft]
            assert table == (before := before or table)
            secrets.append(answer)
        else:
            before = None
        battle.answer(answer)
    assert len(secrets) > 16


def test_it_shakes_a_tail_with_inverse_motion():
    bench = Bench()
    place(bench.a, 16, 16, speed=8)
    assert "inverse_motion" in planned(bench)
    place(bench.b, 12, 16, WEST)
    assert "inverse_motion" not in planned(bench)


def test_it_closes_under_turbo_but_does_not_overshoot():
    bench = Bench()
    assert "turbo" not in planned(bench)
    place(bench.b, 40, 16)
    assert "turbo" in planned(bench)


def test_the_ship_that_must_escape_runs_as_fast_as_its_version_allows():
    assert planned(Bench(scenario="shuttle")).count("accelerate") == 2
    assert "turbo" in planned(Bench(scenario="shuttle", rules=VERSION_2))


def test_a_crippled_craft_with_no_turbo_runs_at_overspeed():
    bench = Bench(fleet(ship(turbo=0), withdraw="crippled"))
    bench.a.speed, bench.a.hits["body"] = 8, 3
    assert "overspeed" in planned(bench)


@pytest.mark.parametrize(("kind", "speed"), [("cobra", 0), ("bomb", 1)])
def test_it_stops_dead_unless_the_enemy_has_ordinary_bombs(kind, speed):
    bench = Bench(b=ship(weapon(), weapon(kind=kind)))
    assert briefed(bench)[0].answer(PickCrawl("a", bench.table, bench.a)) == speed


def test_it_sends_a_cobra_after_the_faster_target():
    bench = Bench(ship(weapon(), weapon(kind="cobra")), fleet(ship(), ship()))
    bench.table.craft["b2"].speed = 14
    assert (picked(bench, arm=0), picked(bench, arm=1)) == ("b1", "b2")


def test_out_of_danger_the_crew_and_the_computer_both_make_repairs():
    bench = Bench(ship(computer=True, turbo=0))
    bench.hurt(3, 5)
    place(bench.b, 40, 16)
    plan = briefed(bench)[1]
    assert ("damage_control" in plan.actions, plan.computer) == (True, "repair")


@pytest.mark.parametrize(
    ("priority", "victim"),
    [("nearest", "b1"), ("weakest", "b2"), ("costliest", "b3"), ("best", "b4")],
)
def test_doctrine_picks_the_target(priority, victim):
    flagship = ship(weapon(power=3), flown_by=pilot("hotshot"), agility=4, speed=10)
    bench = Bench(fleet(target=priority), fleet(ship(), ship(), flagship, ship(traits=("bulky",))))
    place(bench.b, 11, 16)
    order(bench.b, "slip")
    bench.table.craft["b2"].hits["body"] = 2
    assert picked(bench) == victim


def tally(doctrine, kind):
    leader, *_, wingman = SQUADRON.ships
    flight = replace(SQUADRON, ships=(leader, wingman, wingman, wingman))
    setup = prepare(RULES, replace(flight, doctrine=doctrine), flight)
    logs = (run(setup, seed, record=True) for seed in range(10))
    return [e for log in logs for e in log.events if e["type"] == kind and e["ship"][0] == "a"]


def test_bolder_doctrine_plans_harder_flying():
    loads = []
    for aggression in ("cautious", "balanced", "reckless"):
        plans = tally(Doctrine(aggression=aggression), "plan")
        loads.append(sum(plan["difficulty"] for plan in plans) / len(plans))
    assert loads[0] < loads[1] < loads[2]


@pytest.mark.parametrize("withdraw", ["crippled", "half"])
def test_doctrine_withdraws_craft(withdraw):
    assert len(tally(Doctrine(withdraw=withdraw), "escaped")) >= 5
    assert tally(Doctrine(), "escaped") == []


def test_it_beats_a_random_commander():
    setup = prepare(RULES, SQUADRON, SQUADRON)
    winners = [run(setup, seed, ("random", "standard")).outcome.winner for seed in range(30)]
    assert winners.count("b") >= 27


def test_a_stalemate_ends_on_starting_vp():
    pacifists = fleet(unarmed(ship(flown_by=pilot("hotshot"))))
    outcome = run(prepare(RULES, pacifists, pacifists, options={"vp_b": 1}), 1).outcome
    assert (outcome.winner, outcome.rounds) == ("b", 20)


def test_the_stock_matchups_show_everything_in_use():
    seen = Counter()
    for matchup in RULES.stock.matchups:
        setup = prepare(RULES, matchup.a, matchup.b, matchup.scenario, matchup.options)
        for event in (e for seed in range(12) for e in fight(setup, seed).events):
            seen.update([event["rule"], *event.get("actions", ())])
            seen["computer"] += bool(event.get("computer"))
            seen["crawl"] += event["rule"] == "G7" and event["speed_before"] <= 6
            seen["escape"] += (event["type"], event["rule"]) == ("escaped", "G11")
    rules = ("G4", "G6", "G7", "G8", "G9", "G10", "G14", "G15", "GH10")
    wanted = (*rules, "computer", "crawl", "escape", "half_loop", "bank")
    assert [use for use in wanted if not seen[use]] == []
