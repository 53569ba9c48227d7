"""WH12: each kind of terrain, with scripted dice, and how the commander steers round it."""

import pytest

from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.missions.mission import Terrain
from battles.engine.woehammer.decisions import Move, MoveAndFire
from battles.engine.woehammer.missions.courses import make_for
from tests.engine.woehammer.staging import PASS, Stage, entrant


def piece(kind, x=15, y=24, radius=2):
    return [Terrain(kind=kind, x=x, y=y, radius=radius)]


def test_asteroids_attack_a_fast_run_that_crosses_them_and_armour_saves():
    stage = Stage(entrant("a1", armour=2), terrain=piece("asteroid"))
    stage.give(Move("a1", 0, 8), [*PASS, 3, 4, 6, 5, 4, 4])
    (event,) = stage.events("terrain")
    assert (event["kind"], event["hits"], event["saved"]) == ("asteroid", 2, 1)
    assert stage["a1"].damage["propulsion"] == 1


def test_a_slow_run_through_asteroids_is_safe():
    stage = Stage(terrain=piece("asteroid"))
    stage.move(0, 4)
    assert stage.events("terrain") == []


@pytest.mark.parametrize(("y", "needs"), [(26, 5), (26.1, 4)])
def test_a_shot_across_asteroids_is_harder(y, needs):
    assert Stage(terrain=piece("asteroid", y=y)).fire(1)["needs"] == needs


def test_mines_ignore_armour_and_speed_and_credit_nobody():
    stage = Stage(entrant("a1", armour=4), terrain=piece("mines")).damage("a1", weapons=2)
    stage.give(Move("a1", 0, 3), [*PASS, 4, 5, 6, 3, 3])
    assert [(event["ship"], event["by"]) for event in stage.events("destroyed")] == [("a1", None)]


def test_turning_on_the_spot_sets_off_no_mines():
    stage = Stage(terrain=piece("mines", x=10))
    stage.move(30, 0)
    assert stage.events("terrain") == []


def test_a_ship_that_mines_disarm_does_not_fire():
    stage = Stage(terrain=piece("mines"))
    answers = [0, 0, MoveAndFire("a1", 0, 4, "b1"), None, None]
    stage.play_round([1, *PASS, 4, 4, 1, 1, 1], answers)
    assert stage.events("attack") == []


@pytest.mark.parametrize("x", [10, 20])
def test_shots_into_or_out_of_a_nebula_reach_eight_inches(x):
    stage = Stage(terrain=piece("nebula", x=x, radius=3))
    with pytest.raises(IllegalAnswer, match="no enemy in the arc and range"):
        stage.fire()
    stage.move(0, 2)
    assert stage.fire(1)["range"] == 8


@pytest.mark.parametrize("kind", ["asteroid", "mines"])
def test_the_commander_steers_round_a_hazard(kind):
    stage, goal = Stage(terrain=piece(kind, x=20, radius=5)), complex(34, 24)
    for _ in range(5):
        if order := make_for(stage["a1"], goal, 1):
            stage.next_round()
            stage.give(order, PASS)
    assert abs(stage["a1"].place - goal) < 2
    assert stage.events("terrain") == []
