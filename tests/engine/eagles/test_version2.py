"""The house rules in which version 2 differs."""

from functools import partial
from itertools import pairwise

import pytest

from battles.engine.core.fleet import Faction
from battles.engine.core.play import run
from battles.engine.eagles.nerve import check_nerve
from battles.engine.registry import find_game
from tests.engine.eagles import scene as staging
from tests.engine.eagles.scene import battle, fleet, gun, ship

VERSION_2 = find_game("eagles", 2)
Scene = partial(staging.Scene, rules=VERSION_2)


def test_eh2_the_sides_alternate():
    unarmed = fleet(*[ship(speed=1, guns=())] * 3)
    events = run(battle(unarmed, unarmed, rules=VERSION_2), 3, record=True).events
    turns = [e["ship"][0] for e in events if e["type"] == "activation" and e["round"] == 1]
    assert [one != then for one, then in pairwise(turns)] == [True] * 5


@pytest.mark.parametrize(
    ("rolls", "damage"),
    [
        ([4, 4], 0),
        ([5, 4, 2], 0),
        ([5, 4, 3], 1),
        ([5, 4, 6], 3),
        ([5, 2, 5], 3),
        ([5, 1, 5], 4),
        ([5, 1, 2], 0),
        ([6, 5, 6], 7),
    ],
)
def test_eh3_the_damage_die_and_the_margin_decide_the_damage(rolls, damage):
    scene = Scene(a1=ship(guns=[gun(power=3)]), b1=ship(durability=6))
    scene.shoot(rolls)
    assert (scene.b1.damage, scene.dice.faces) == (damage, [])


def test_eh9_speed_and_a_screen_are_two_saves():
    scene = Scene(b1=ship("deflectors", speed=4))
    scene.shoot([5, 4, 1, 1, 5])
    assert [save["needed"] for save in scene.events("save")] == [6, 5]


@pytest.mark.parametrize(("dice", "routed"), [([4, 3], "a"), ([5, 3], None), ([1, 4], None)])
def test_eh12_a_fleet_tests_once_against_the_twelfths_that_it_has_lost(dice, routed):
    scene = Scene(dice=dice, a2=ship(), a3=ship())
    assert check_nerve(scene.game) is None
    scene.game.harm(scene.a3, 4)
    assert check_nerve(scene.game) == routed
    assert [event["ship"] for event in scene.events("escaped")] == (["a1", "a2"] if routed else [])
    assert routed or check_nerve(scene.game) is None


def test_eh12_the_worse_hit_fleet_tests_first_and_only_one_flees():
    scene = Scene(dice=[1, 1], initiative="b", a2=ship(), a3=ship(), b2=ship())
    scene.game.harm(scene.a3, 4)
    scene.game.harm(scene.b2, 4)
    assert check_nerve(scene.game) == "b"
    assert len(scene.table.wings["a"]) == 2


def test_no_ship_is_on_guard_in_play_or_on_its_card():
    scene = Scene(dice=[6])
    scene.activate(1)
    assert not scene.a1.guarded
    assert set(VERSION_2.sheet(ship(), Faction()).rules) <= {rule.id for rule in VERSION_2.rulebook}
