"""Each condition and effect of Eagles, with scripted dice."""

import pytest

from tests.engine.eagles import RULES
from tests.engine.eagles.scene import Scene, first_shot, gun, ship
from tests.engine.own_traits.samples import own

# For each condition: the shot that meets it, as `shoot` takes it, and the shot that does not.
SHOTS = {
    "from_behind": ({"heading": 0}, {}),
    "head_on": ({}, {"heading": 0}),
    "nearby": ({"distance": 6}, {"distance": 7}),
    "distant": ({"distance": 10}, {"distance": 9}),
    "half_range": ({"distance": 6}, {"distance": 7}),
    "aimed": ({"aimed": True}, {}),
    "snap_shot": (None, {}),
    **dict.fromkeys(
        ("damaged", "undamaged", "enemy_damaged", "enemy_fast", "friend_near"), ({}, {})
    ),
}


def snap(scene):
    """b1 ends its move just ahead of a1, which reacts."""
    scene.b1.place(scene.a1.position + 4 + 3 * scene.b1.speed, 180)
    scene.dice.faces = [6, 6, 1, 1]
    scene.activate(1, who="b1", SnapShot=lambda asked: asked.options[0])
    return scene.last("attack")


@pytest.mark.parametrize("met", [True, False])
@pytest.mark.parametrize("roll", ["attack", "defence"])
@pytest.mark.parametrize("when", [condition.key for condition in RULES.vocabulary.conditions])
def test_a_condition_governs_the_shots_that_its_bearer_makes_and_takes(when, roll, met):
    mine, theirs = ("a1", "b1") if roll == "attack" else ("b1", "a1")
    friend, speed = f"{mine[0]}2", 4 if met and when == "enemy_fast" else 3
    ships = {
        mine: ship(own(when=when, **{roll: 2})),
        theirs: ship(speed=speed),
        friend: ship(guns=()),
    }
    scene = Scene(**ships)
    if when == "friend_near" and met:
        getattr(scene, friend).place(19 + 13j, 0)
    if (when, met) in (("damaged", True), ("undamaged", False), ("enemy_damaged", True)):
        getattr(scene, theirs if when == "enemy_damaged" else mine).take(1)
    shot = SHOTS[when][not met]
    attack = snap(scene) if shot is None else scene.shoot((1, 6), **shot)
    assert attack[roll]["modifiers"].get("Knack") == (2 if met else None)


@pytest.mark.parametrize(
    ("mine", "theirs", "dealt"), [({}, {}, 2), ({"damage": 1}, {}, 3), ({}, {"armour": 1}, 1)]
)
def test_damage_and_armour(mine, theirs, dealt):
    scene = Scene(a1=ship(own(**mine)), b1=ship(own(**theirs)))
    scene.shoot((6, 1))
    assert scene.b1.damage == dealt


def test_speed():
    scene = Scene([6], a1=ship(own(speed=1)))
    scene.activate()
    assert scene.a1.position == 18 + 18j


def test_screen():
    scene = Scene(b1=ship(own(screen=2)))
    scene.shoot((6, 1, 5))
    assert (scene.last("save")["needed"], scene.b1.damage) == (5, 0)


def test_range_percent():
    assert Scene(a1=ship(guns=[gun(own("weapon", range_percent=25))])).shoot(distance=15)
    assert not Scene().shoot(distance=15)


def test_bursts():
    scene = Scene(a1=ship(own(bursts=1)))
    scene.shoot((1, 1, 1, 1), Act=first_shot)
    assert len(scene.events("attack")) == 2


@pytest.mark.parametrize(
    ("effects", "inches", "die", "fires"),
    [
        ({}, 4, 4, True),
        ({"reactions": -1}, 4, 6, False),
        ({}, 4, 2, False),
        ({"reflexes": 2}, 4, 2, True),
        ({}, 8, 6, False),
        ({"snap_range": 3}, 8, 6, True),
    ],
)
def test_reactions_reflexes_and_snap_range(effects, inches, die, fires):
    scene = Scene([6, die, 1, 1], a1=ship(own(**effects)))
    scene.b1.place(scene.a1.position + inches + 9, 180)
    scene.activate(1, who="b1", SnapShot=lambda asked: asked.options[0])
    assert bool(scene.events("attack")) == fires


def test_a_trait_named_like_another_modifier_still_adds_up():
    attack = Scene(a1=ship(own(name="Aimed", attack=1))).shoot(aimed=True)["attack"]
    assert (attack["modifiers"], attack["total"]) == ({"Aimed": 2}, 5)
