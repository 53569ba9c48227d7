"""W1–W12, with scripted dice."""

import pytest

from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.fleet import Faction
from battles.engine.core.legality import faction_problems
from battles.engine.woehammer.decisions import PickSystem
from tests.engine.woehammer import RULES
from tests.engine.woehammer.staging import Stage, entrant, gun

FIVE = ["weapons", "shields", "propulsion", "transported", "navigation"]


def test_w1_a_ship_has_five_systems_and_no_morale_of_its_own():
    stage = Stage(entrant("a1", guns=(gun(5),)))
    stage.fire(4, 4, 4, 4, 4, 1, 3, 4, 5, 6)
    assert stage["b1"].damage == dict.fromkeys(FIVE, 1)
    assert stage["b1"].in_play
    assert stage.events("morale") == []


@pytest.mark.parametrize("system", FIVE)
def test_w2_the_attacker_picks_the_system_on_a_six(system):
    stage = Stage()
    stage.fire(6, answers=[system])
    [asked], [hit] = stage.asked, stage.events("system_hit")
    assert (type(asked), asked.side) == (PickSystem, "a")
    assert (hit["ship"], hit["hit_die"], hit["table_die"]) == ("b1", 6, None)
    assert (hit["system"], hit["damage"], hit["rule"]) == (system, 1, "W2")
    assert "exception" not in hit


def test_w2_a_five_raised_to_six_does_not_pick():
    stage = Stage().damage("b1", shields=1)
    stage.fire(5, 4)
    assert stage.events("system_hit")[0]["table_die"] == 4


@pytest.mark.parametrize(("die", "system"), list(enumerate(["weapons", *FIVE], 1)))
def test_w3_other_hits_roll_on_the_table(die, system):
    stage = Stage()
    stage.fire(4, die)
    [hit] = stage.events("system_hit")
    assert (hit["hit_die"], hit["table_die"], hit["system"], hit["rule"]) == (4, die, system, "W3")


def test_w4_damaged_weapons_take_one_from_hit_rolls():
    attack = Stage(entrant("a1", guns=(gun(2),))).damage("a1", weapons=1).fire(4, 5, 1)
    assert (attack["needs"], attack["hits"], attack["modifiers"]["weapons"]) == (5, 1, -1)


def test_w5_damaged_shields_add_one_to_hit_rolls_against_the_ship():
    attack = Stage(entrant("a1", guns=(gun(2),))).damage("b1", shields=1).fire(2, 3, 1)
    assert (attack["needs"], attack["hits"], attack["modifiers"]["shields"]) == (3, 1, 1)


def test_w6_damaged_propulsion_halves_speed():
    stage = Stage(entrant("a1", speed=9)).damage("a1", propulsion=1)
    with pytest.raises(IllegalAnswer, match=r"up to 4\.5″"):
        stage.move(0, 5)
    move = stage.move(0, 4.5)
    assert (move["speed"], move["distance"], move["to"]["x"]) == (9, 4.5, 14.5)


def test_w7_each_hit_on_transported_units_costs_a_level_of_morale():
    stage = Stage(entrant("a1", guns=(gun(2),)), entrant("b1", berths=2))
    stage.fire(4, 4, 5, 5)
    assert [event["morale"] for event in stage.events("morale")] == ["nervous", "wavering"]


def test_w8_damaged_navigation_stops_a_ship_turning():
    stage = Stage().damage("a1", navigation=1)
    with pytest.raises(IllegalAnswer, match="turn up to 0"):
        stage.move(1, 4)
    assert stage.move(0, 4)["turn"] == 0


def test_w9_a_system_fails_at_two_hits():
    stage = Stage(entrant("a1", guns=(gun(2),)))
    stage.fire(4, 4, 1, 2)
    assert [hit["damage"] for hit in stage.events("system_hit")] == [1, 2]
    with pytest.raises(IllegalAnswer, match="have failed"):
        stage.fire(ship="b1")


def test_w10_a_second_failed_system_destroys_the_ship_at_once():
    stage = Stage(entrant("a1", guns=(gun(3),))).damage("b1", weapons=2, propulsion=1)
    stage.fire(4, 4, 4, 6, 4)
    assert [hit["system"] for hit in stage.events("system_hit")] == ["navigation", "propulsion"]
    assert stage.log.events[-1] == {
        "type": "destroyed",
        "round": 1,
        "rule": "W10",
        "ship": "b1",
        "by": "a1",
    }


def test_w10_one_failed_system_and_four_damaged_ones_do_not():
    stage = Stage().damage("b1", **dict.fromkeys(FIVE, 1))
    stage.fire(4, 1)
    assert stage["b1"].in_play


def test_w11_an_order_repairs_damage():
    stage = Stage().damage("a1", shields=2)
    repair = stage.repair("shields", 1, 4)
    assert (repair["type"], repair["system"], repair["damage"]) == ("repair", "shields", 1)
    assert stage.table.orders["a"] == 8
    assert "exception" not in repair


def test_w12_a_faction_of_a_players_own_making_changes_play():
    traits = ("master_gunners", "far_seers", "iron_discipline", "scrap_built")
    assert list(faction_problems(RULES, Faction(name="My own", traits=traits))) == []
    assert Stage(entrant("a1", *traits), apart=15).fire(1, 4, 3)["hits"] == 1
