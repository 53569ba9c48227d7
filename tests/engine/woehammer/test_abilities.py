"""WH10: each trigger and effect, with scripted dice."""

import pytest

from battles.engine.woehammer.decisions import Fire, Move, MoveAndFire
from tests.engine.own_traits.samples import ability
from tests.engine.woehammer.staging import PASS, Stage, entrant, gun

FAIL = [1, 1]
HIT_SHIELDS = (4, 3)
"""These are a hit die, and then the die that sends the hit to the shields."""


def able(name, on, do, uses=1, **more):
    """Every such ship is too slow to roll for evasion."""
    return entrant(name, ability(on, do, uses), **{"speed": 4, **more})


def slow(name, **more):
    return entrant(name, speed=4, **more)


def end_round(stage, *faces):
    stage.play_round([1, *faces], [0, 0, None, None])


def used(stage):
    return [(event["ship"], event["do"]) for event in stage.events("ability")]


def test_a_repair_as_the_round_ends_waits_for_damage_and_runs_out():
    stage = Stage(able("a1", "round_end", "repair"))
    end_round(stage)
    assert used(stage) == []
    stage.damage("a1", weapons=1, shields=2)
    end_round(stage)
    end_round(stage)
    (repair,) = stage.events("repair")
    assert (repair["system"], repair["damage"], repair["exception"]) == ("shields", 1, "Knack")


def test_a_ship_that_is_hit_repairs_and_one_that_is_missed_does_not():
    stage = Stage(able("b1", "hit", "repair", 2)).damage("b1", navigation=1)
    stage.fire(1)
    assert used(stage) == []
    stage.next_round()
    stage.fire(4, 6)
    assert (used(stage), stage["b1"].damage["navigation"]) == ([("b1", "repair")], 1)


def test_only_the_failure_of_a_system_cripples():
    stage = Stage(able("b1", "crippled", "repair", 3))
    stage.fire(*HIT_SHIELDS)
    assert used(stage) == []
    stage.next_round()
    stage.fire(*HIT_SHIELDS)
    assert (used(stage), stage["b1"].damage["shields"]) == ([("b1", "repair")], 1)


def test_shooting_back_uses_the_strongest_weapon_and_sets_off_no_ability():
    guns = (gun(1), gun(2), gun(3, arcs=("port",)), gun(4, traits=("slow_loading",)))
    stage = Stage(able("a1", "hit", "shoot_back"), able("b1", "hit", "shoot_back", guns=guns))
    answer = stage.fire(*HIT_SHIELDS, 1, 6)
    assert (answer["ship"], answer["dice"], answer["exception"]) == ("b1", [1, 6], "Knack")
    assert used(stage) == [("b1", "shoot_back")]
    assert (stage["a1"].damage["weapons"], stage.asked, stage["b1"].has_fired) == (1, [], False)


def test_failed_weapons_do_not_shoot_back():
    stage = Stage(able("b1", "hit", "shoot_back")).damage("b1", weapons=1)
    stage.fire(4, 1)
    assert used(stage) == []


@pytest.mark.parametrize("harm", [{"weapons": 1}, {"weapons": 1, "shields": 2}])
def test_a_volley_ends_when_the_answer_disarms_or_destroys_its_ship(harm):
    stage = Stage(slow("a1", guns=(gun(), gun())), able("b1", "hit", "shoot_back"))
    stage.damage("a1", **harm).fire(5, 3, 4, 1)
    assert [event["ship"] for event in stage.events("attack")] == ["a1", "b1"]


def test_a_neighbour_shoots_back():
    stage = Stage(slow("a1"), able("b2", "neighbour_hit", "shoot_back"))
    assert stage.fire(*HIT_SHIELDS, 1, answers=["b1"])["ship"] == "b2"


def test_a_neighbour_within_six_inches_stops_the_highest_hit():
    stage = Stage(entrant("a1", guns=(gun(2),)), able("b2", "neighbour_hit", "shield", 2))
    stage.fire(4, 6, 3, answers=["b1"])
    assert [hit["hit_die"] for hit in stage.events("system_hit")] == [4]
    stage.next_round()
    stage.table.place(stage["b2"], 20, 30.1, 180)
    stage.fire(4, 1, 4, answers=["b1"])
    assert used(stage) == [("b2", "shield")]


def test_two_misses_are_rolled_again_and_one_is_not():
    stage = Stage(able("a1", "miss", "reroll", guns=(gun(2),)))
    stage.fire(1, 4, 4)
    stage.next_round()
    attack = stage.fire(1, 2, 3, 5, 6)
    assert (attack["dice"], attack["rerolled"], attack["hits"]) == ([3, 5], 2, 1)


def test_a_failed_order_is_rolled_again():
    stage = Stage(able("a1", "failed_order", "reroll"))
    assert stage.give(Move("a1", 0, 1), [*FAIL, *PASS])
    assert not stage.give(Move("a1", 0, 1), FAIL)


def test_a_failed_order_can_be_given_back():
    stage = Stage(able("a1", "failed_order", "order"))
    assert not stage.give(Fire("a1"), FAIL)
    assert (stage.table.orders["a"], stage["a1"].orders_left) == (9, 2)


def test_a_kill_earns_a_shot_at_the_nearest_enemy():
    stage = Stage(able("a1", "kill", "fire"), slow("b2"), slow("b3"))
    stage.damage("b1", weapons=2, shields=1)
    assert stage.fire(*HIT_SHIELDS, 1, answers=["b1"])["target"] == "b2"


@pytest.mark.parametrize(("apart", "dice"), [(12, [1]), (13, [])])
def test_a_free_shot_is_kept_for_effective_range(apart, dice):
    stage = Stage(able("a1", "round_end", "fire"), apart=apart)
    end_round(stage, *dice)
    assert len(used(stage)) == len(dice)


def test_a_run_at_full_speed_goes_on_as_its_preview_says():
    stage = Stage(able("a1", "full_run", "move", speed=8))
    stage.move(0, 7)
    ghost = stage["a1"].after_move(0, 8)
    assert stage.move(0, 8)["exception"] == "Knack"
    assert stage["a1"].x == ghost.x == 10 + 7 + 8 + 4


def test_a_ship_does_not_run_on_off_the_table():
    stage = Stage(able("a1", "full_run", "move", speed=8))
    stage.table.place(stage["a1"], 10, 24, 180)
    stage.move(0, 8)
    assert (stage["a1"].x, used(stage)) == (2, [])


def test_an_order_to_fire_is_kept_if_the_move_before_it_leaves_no_target():
    stage = Stage(able("a1", "full_run", "fire")).damage("b1", weapons=2, shields=1)
    stage.play_round([1, *PASS, *HIT_SHIELDS], [0, 0, MoveAndFire("a1", 0, 4, "b1")])
    assert [event["order"] for event in stage.events("order")] == ["move"]
    assert not stage["b1"].in_play


def test_an_explosion_hits_each_enemy_in_reach_through_any_armour():
    ships = entrant("a1", armour=4), entrant("a2"), entrant("a3"), slow("b2")
    stage = Stage(*ships, able("b1", "destroyed", "explode"))
    stage.table.place(stage["a3"], 7, 24, 0)
    stage.damage("b1", weapons=2, shields=1).damage("a2", weapons=2, shields=1)
    stage.fire(*HIT_SHIELDS, 6, 3, answers=["b1"])
    assert [hit["ship"] for hit in stage.events("system_hit")] == ["b1", "a1", "a2"]
    assert [(e["ship"], e["by"]) for e in stage.events("destroyed")] == [("a2", "b1"), ("b1", "a1")]
