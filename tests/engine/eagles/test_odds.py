"""The odds, against the game itself played over every face of every die."""

from collections import Counter
from fractions import Fraction

import pytest

from battles.engine.core.dice import OutOfDice
from battles.engine.core.fields import defaults
from battles.engine.eagles import VERSIONS
from battles.engine.eagles.odds import activation_chances
from tests.engine.eagles import RULES
from tests.engine.eagles.scene import Scene, entrant, gun, ship


def enumerated(play, rolled=()):
    """The chance of each result of `play`, which is given more dice until it has enough."""
    try:
        return Counter({play(list(rolled)): Fraction(1, 6 ** len(rolled))})
    except OutOfDice:
        return sum((enumerated(play, (*rolled, face)) for face in range(1, 7)), Counter())


def odds(attacker, target, rules=RULES, **situation):
    situation = defaults(rules.situation_fields) | situation
    return rules.odds(entrant("a1", attacker), 0, entrant("b1", target), situation)


@pytest.mark.parametrize(
    ("attacker", "target", "distance", "aspect", "aimed", "damage"),
    [
        (ship(), ship(), 8, "fore", False, 0),
        (
            ship(combat=5, guns=[gun("piercing", power=4)]),
            ship("volatile", speed=5),
            4,
            "aft",
            True,
            1,
        ),
        (
            ship(combat=0, guns=[gun(reach=20)]),
            ship("armoured", "deflectors", combat=5),
            15,
            "fore",
            False,
            3,
        ),
        (ship(guns=[gun("missile")]), ship("jammer", skill="ace"), 10, "aft", False, 0),
    ],
)
@pytest.mark.parametrize("rules", VERSIONS, ids=lambda rules: rules.version)
def test_odds_match_the_shot_as_played(rules, attacker, target, distance, aspect, aimed, damage):
    def play(dice):
        scene = Scene(rules=rules, a1=attacker, b1=target)
        scene.b1.guarded = rules.house.guard and aimed
        scene.a1.lock = scene.b1
        scene.b1.take(damage)
        scene.shoot(dice, distance, 0 if aspect == "aft" else 180, aimed, Dodge=True)
        hit = bool(scene.events("damage") or scene.events("glance"))
        return hit, scene.b1.damage - damage, bool(scene.events("destroyed"))

    played = enumerated(play)
    situation = {"distance": distance, "aspect": aspect, "aimed": aimed, "damage": damage}
    told = odds(attacker, target, rules, guard=aimed, **situation)
    hits, harm = (each.chances for each in told.distributions)
    assert hits["1"] == sum(chance for (hit, _, _), chance in played.items() if hit)
    assert harm == {
        n: sum(chance for (_, dealt, _), chance in played.items() if dealt == int(n)) for n in harm
    }
    assert sum(harm.values()) == 1
    assert told.kill == sum(chance for (_, _, kill), chance in played.items() if kill)


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_activation_odds_match_the_roll_as_played(dice):
    def play(faces):
        scene = Scene(dice=faces)
        scene.activate(dice)
        return scene.last("activation")["actions"], scene.last("activation")["penalty"] is not None

    played = enumerated(play)
    assert {n: chance for (n, _), chance in played.items()} == dict(
        enumerate(activation_chances(4, dice))
    )
    risk = sum(chance for (_, penalty), chance in played.items() if penalty)
    assert odds(ship(), ship()).tables[0].rows[dice - 1][-1] == f"{float(risk):.1%}"


@pytest.mark.parametrize(
    ("attacker", "situation", "cause"),
    [
        (ship(), {"distance": 13}, "Out of range"),
        (ship(), {"distance": 7, "snap": True}, "Too far for a snap shot"),
        (ship(guns=[gun("missile")]), {"snap": True}, "missile cannot"),
        (ship("slow_controls"), {"snap": True}, "no reactions"),
    ],
)
def test_a_shot_that_cannot_be_made_says_why(attacker, situation, cause):
    told = odds(attacker, ship(), **situation)
    assert (told.distributions[0].chances["0"], told.kill) == (1, 0)
    assert cause in told.note
