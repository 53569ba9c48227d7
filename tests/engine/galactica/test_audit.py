"""The events of whole battles, checked against the source rules as an outside checker would."""

from collections import Counter

import pytest

from battles.engine.core.dice import Dice
from battles.engine.core.play import fight, prepare
from battles.engine.core.sampling import random_fleet
from tests.engine.galactica import RULES

COMMANDERS = [("standard", "random"), ("random", "random"), ("standard", "standard")]


@pytest.fixture(scope="module")
def reports():
    dice = Dice(11)
    setups = [prepare(RULES, m.a, m.b, m.scenario, m.options) for m in RULES.stock.matchups] * 3
    for number in range(60):
        a, b = (random_fleet(RULES, dice, 4) for _ in "ab")
        setups.append(prepare(RULES, a, b, RULES.scenarios[number % 2].key))
    return [fight(setup, seed, COMMANDERS[seed % 3]) for seed, setup in enumerate(setups)]


def events(reports, kind, action=None):
    found = [e for report in reports for e in report.events if e["type"] == kind]
    found = [e for e in found if action is None or action in e["actions"]]
    assert found
    return found


def test_every_turbo_keeps_g3_g4_and_g5(reports):
    for plan in events(reports, "plan", "turbo"):
        assert plan["actions"].count("turbo") == 1
        assert not {"accelerate", "over_accelerate", "overspeed"} & set(plan["actions"])
        assert not {"aimed_fire", "targeting", "deflectors"} & set(plan["actions"])
        assert plan["speed_before"] <= plan["speed_after"]
        assert plan["speed_after"] == min(plan["speed_before"] + 6, plan["turbo_speed"])
        assert plan["difficulties"].get("snap_fire", 12) == 12


def test_every_engine_hit_keeps_g6(reports):
    for report in reports:
        turbo = {}
        for event in report.events:
            if event.get("result") == "engine" and turbo[event["ship"]]:
                assert event["turbo_speed"] in (0, turbo[event["ship"]] - 3)
            if "turbo_speed" in event:
                turbo[event["ship"]] = event["turbo_speed"]


def test_every_inverse_motion_keeps_g7(reports):
    for plan in events(reports, "plan", "inverse_motion"):
        assert not {"decelerate", "over_decelerate"} & set(plan["actions"])
        before = plan["speed_before"]
        assert plan["speed_after"] in ((before - 6,) if before > 6 else (0, 1))


def test_every_attack_was_planned_and_keeps_g8_and_g9(reports):
    kinds = Counter()
    for report in reports:
        plans = {}
        for event in report.events:
            if event["type"] == "plan":
                plans[event["ship"]] = event
            elif event["type"] == "attack":
                kind = event["weapon_kind"]
                kinds[kind] += 1
                assert event["fire"] in plans[event["ship"]]["actions"]
                assert event["target_speed"] == plans[event["target"]]["speed_after"]
                assert event["range"] <= {"gun": 8, "cobra": 10}.get(kind, 0)
                assert event["target_speed"] <= {"boa": 7, "bomb": 0}.get(kind, 18)
                assert kind == "gun" or event["shots_left"] >= 0
    assert {"gun", "cobra", "boa"} <= set(kinds)


def test_every_craft_that_stays_flies_exactly_its_speed_from_where_it_was(reports):
    for report in reports:
        at, owed = {}, {}
        for event in report.events:
            ship = event.get("ship")
            if event["type"] == "deploy":
                at[ship] = event["at"]
            elif event["type"] == "run_in":
                at |= event["at"]
            elif event["type"] == "plan":
                assert owed.get(ship, 0) == 0
                owed[ship] = event["speed_after"]
            elif event["type"] == "move":
                assert event["path"][0] == at[ship]
                at[ship] = event["path"][-1]
                owed[ship] -= sum(step in "F<>" for step in event["steps"])


def test_every_ending_keeps_g11_and_g12(reports):
    for report in reports:
        fates = {ship.id: ship.fate for ship in report.ships}
        if report.events[-1]["rule"] == "GH11":
            assert report.outcome.rounds == 20
        elif report.scenario == "shuttle":
            runner = report.events[0]["runner"]
            assert report.events[-2]["ship"] == runner
            assert (report.outcome.winner == runner[0]) == (fates[runner] == "escaped")
        else:
            assert len({ship[0] for ship, fate in fates.items() if fate == "survived"}) < 2


def test_a_piloting_roll_is_the_pool_of_g1_unless_it_names_a_trait(reports):
    names, bent = {t.name for t in RULES.traits.values() if t.effect.piloting}, 0
    for report in reports:
        pips = {}
        for event in report.events:
            if event["type"] == "deploy":
                pips[event["ship"]] = int(event["crew"][0]["piloting"].partition("D")[2] or 0)
            if "exception" in event:
                bent += 1
                assert event["type"] == "piloting"
                assert set(event["exception"].split(", ")) <= names
            elif event["type"] == "piloting":
                assert event["total"] == sum(event["dice"]) + pips[event["ship"]]
    assert bent


def test_no_stock_matchup_bends_a_source_rule(reports):
    stock = reports[: len(RULES.stock.matchups)]
    assert not any("exception" in event for report in stock for event in report.events)


def test_a_round_of_inverse_motion_has_no_drag(reports):
    for report in reports:
        dragged = {(e["round"], e["ship"]) for e in report.events if e["type"] == "drag"}
        braked = {(e["round"], e["ship"]) for e in report.events if e["rule"] == "G7"}
        assert not dragged & braked
