"""WH3: orders that are given together, and an order to fire that names its target."""

import pytest

from battles.engine.core.errors import IllegalAnswer
from battles.engine.woehammer import battle
from battles.engine.woehammer.controls.gunnery import AimQuestion
from battles.engine.woehammer.decisions import Fire, GiveOrder, Move, MoveAndFire, MoveTogether
from tests.engine.woehammer.staging import FLEET_ACTION, PASS, Stage, entrant, gun

FAIL = [1, 1]


def play(stage, faces, *answers):
    stage.drive(
        lambda dice: battle.take_play(stage.table, "a", FLEET_ACTION, dice, stage.log),
        faces,
        answers,
    )
    return [(order["ship"], order["order"], order["passed"]) for order in stage.events("order")]


def together(*ships):
    return MoveTogether(tuple(Move(ship, 0, 2) for ship in ships))


def test_a_ship_moves_and_fires_with_a_roll_for_each():
    stage = Stage(apart=30)
    given = play(stage, [*PASS, *PASS, 1], MoveAndFire("a1", 0, 8, "b1"))
    assert given == [("a1", "move", True), ("a1", "fire", True)]
    assert stage.events("attack")[0]["range"] == 22


def test_the_order_to_fire_is_kept_if_the_move_fails():
    stage = Stage()
    assert play(stage, FAIL, MoveAndFire("a1", 0, 1)) == [("a1", "move", False)]
    assert (stage.table.orders["a"], stage["a1"].orders_left) == (8, 1)


def test_ships_move_together_until_one_fails():
    stage = Stage(entrant("a2"), entrant("a3"))
    play(stage, [*PASS, *FAIL], together("a1", "a2", "a3"))
    assert [stage[name].x for name in ("a1", "a2", "a3")] == [12, 10, 10]
    assert stage.table.orders["a"] == 7


def test_only_a_weapon_that_cannot_reach_the_named_target_is_left_to_aim():
    ship = entrant("a1", guns=(gun(reach=16), gun(reach=10)))
    stage = Stage(ship, entrant("b2"), entrant("b3"))
    stage.table.place(stage["b3"], 36, 24, 180)
    stage.give(Fire("a1", "b3"), [*PASS, 1, 1], ["b3", "b2"])
    assert [AimQuestion(aim, {}).listed() for aim in stage.asked] == [("b3",), ("b1", "b2")]


@pytest.mark.parametrize(
    ("orders", "left", "cause"),
    [
        (MoveAndFire("a1", 0, 1), 1, "takes 2 orders, and you have 1"),
        (MoveAndFire("a2", 0, 1), 9, "only one more order"),
        (MoveAndFire("a1", 75, 8), 9, "no enemy in the arc"),
        (MoveAndFire("a1", 0, 9), 9, "move up to 8″"),
        (Fire("a1", "a2"), 9, "No weapon of a1 can fire at"),
        (together("a1", "a2"), 1, "takes 2 orders, and you have 1"),
        (together("a1", "a1"), 9, "each of them once"),
        (together(), 9, "name some ships"),
        (together("a1", "b1"), 9, "not one of your ships"),
    ],
)
def test_orders_that_could_not_all_be_given_are_refused(orders, left, cause):
    stage = Stage(entrant("a2"))
    stage.table.orders["a"], stage["a2"].orders_left = left, 1
    with pytest.raises(IllegalAnswer, match=cause):
        GiveOrder("a", stage.table).check(orders)
