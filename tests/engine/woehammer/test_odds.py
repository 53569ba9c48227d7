"""Exact odds, against the real rule played out over every face of every die."""

from collections import Counter
from fractions import Fraction

import pytest

from battles.engine.core.dice import OutOfDice, ScriptedDice
from battles.engine.core.fields import defaults
from battles.engine.woehammer import orders
from battles.engine.woehammer.systems import deadliest
from tests.engine.woehammer import RULES
from tests.engine.woehammer.staging import Stage, entrant, gun


def odds(attacker, target, **situation):
    return RULES.odds(attacker, 0, target, {**defaults(RULES.situation_fields), **situation})


def play(attacker, target, distance, own, damage, faces):
    stage = Stage(attacker, target, apart=distance).damage("a1", weapons=own).damage("b1", **damage)
    shot = orders.fire(stage.table, stage["a1"], "", ScriptedDice(faces), stage.log)
    answer = None
    try:
        while True:
            answer = deadliest(shot.send(answer).target.damage)
    except StopIteration:
        dealt = sum(stage["b1"].damage.values()) - sum(damage.values())
        return stage.events("attack")[0]["hits"], dealt, not stage["b1"].in_play


def enumerated(*shot):
    hits, damage, kill, scripts = Counter(), Counter(), 0, [()]
    while scripts:
        faces = scripts.pop()
        try:
            hit, dealt, killed = play(*shot, faces)
        except OutOfDice:
            scripts += [(*faces, face) for face in range(1, 7)]
            continue
        chance = Fraction(1, 6 ** len(faces))
        hits[str(hit)] += chance
        damage[str(dealt)] += chance
        kill += chance * killed
    return hits, damage, kill


def armed(firepower, *traits):
    return entrant("a1", guns=(gun(firepower, traits=traits),))


@pytest.mark.parametrize(
    ("attacker", "target", "distance", "own", "damage"),
    [
        (armed(3), entrant("b1"), 10, 0, {"weapons": 1, "shields": 1}),
        (armed(2, "piercing"), entrant("b1", armour=3), 20, 0, {"weapons": 2}),
        (armed(2, "surgical"), entrant("b1", speed=9), 10, 1, {"navigation": 2, "weapons": 1}),
        (armed(3), entrant("b1", "lucky_star"), 10, 0, {}),
        (armed(1, "light_shot"), entrant("b1", "flak_curtain", armour=2, speed=8), 10, 0, {}),
        (entrant("a1", "master_gunners", guns=(gun(2),)), entrant("b1"), 10, 0, {"shields": 2}),
    ],
    ids=["plain", "armour", "evasion", "screens", "flak", "reroll"],
)
def test_odds_match_enumeration(attacker, target, distance, own, damage):
    situation = {f"target_{system}": hits for system, hits in damage.items()}
    exact = odds(attacker, target, distance=distance, attacker_weapons=own, **situation)
    found = [+Counter(each.chances) for each in exact.distributions]
    assert (*found, exact.kill) == enumerated(attacker, target, distance, own, damage)


@pytest.mark.parametrize(
    ("situation", "cause"),
    [
        ({"distance": 25}, "out of range"),
        ({"attacker_weapons": 2}, "have failed"),
        ({"target_weapons": 2, "target_shields": 2}, "destroyed already"),
    ],
)
def test_a_shot_that_cannot_be_made_says_why(situation, cause):
    exact = odds(armed(4), entrant("b1"), **situation)
    assert cause in exact.note
    assert ([each.chances for each in exact.distributions], exact.kill) == ([{"0": 1}] * 2, 0)


def test_the_odds_count_the_initiative():
    pair = entrant("a1"), entrant("b1")
    hits = [odds(*pair, initiative=held).distributions[0].chances["1"] for held in (False, True)]
    assert hits == [Fraction(1, 2), Fraction(2, 3)]
