"""Each condition and effect of Woehammer, with scripted dice."""

import pytest
from msgspec.structs import replace

from battles.engine.woehammer.decisions import Move
from tests.engine.own_traits.samples import own
from tests.engine.woehammer import RULES
from tests.engine.woehammer.staging import Stage, entrant

APART = {"point_blank": (8, 9), "effective_range": (12, 13), "long_range": (13, 12)}
STATS = {"enemy_armoured": {"armour": 2}, "enemy_fast": {"speed": 9}}


def having(name, stats=None, **effects):
    plain = entrant(name, **(stats or {}))
    design = replace(plain.ship.design, traits=(own(**effects),))
    return type(plain)(name, name[0], replace(plain.ship, design=design), plain.faction, 100)


@pytest.mark.parametrize("met", [True, False])
@pytest.mark.parametrize(("me", "foe", "effect"), [("a1", "b1", "hit"), ("b1", "a1", "cover")])
@pytest.mark.parametrize("when", [condition.key for condition in RULES.vocabulary.conditions])
def test_a_condition_governs_the_attacks_that_its_bearer_makes_and_takes(
    when, me, foe, effect, met
):
    enemy = entrant(foe, **(STATS.get(when, {}) if met else {}))
    apart = APART.get(when, (10, 10))[not met]
    stage = Stage(having(me, when=when, **{effect: 1}), enemy, apart=apart)
    if (when, met) in (("damaged", True), ("undamaged", False), ("enemy_damaged", True)):
        stage.damage(foe if when == "enemy_damaged" else me, navigation=1)
    if when == "shields_down" and met:
        stage.damage("b1", shields=1)
    attack = stage.fire(*[1, 1] * (stage["b1"].evades_on <= 12), 1)
    assert attack["modifiers"]["traits"] == met * (1 if effect == "hit" else -1)


def test_pierce():
    assert Stage(having("a1", pierce=1), entrant("b1", armour=2)).fire(1)["save"] == 6


def test_flak():
    assert Stage(having("b1", flak=2)).fire(4, 5)["stopped"] == 1


def test_reach():
    assert Stage(having("a1", reach=2), apart=14).fire(1)["modifiers"]["long_range"] == 0


def test_precision_names_its_exception():
    stage = Stage(having("a1", precision=2))
    stage.fire(4, answers=["weapons"])
    assert stage.events("system_hit")[-1]["exception"] == "Knack"


def test_screens():
    assert Stage(having("b1", screens=1)).fire(4)["absorbed"] == 1


def test_evasion():
    assert Stage(having("b1", evasion=2)).fire(5, 6, 1)["modifiers"]["evasion"] == -2


def test_speed():
    stage = Stage(having("a1", speed=2), apart=20)
    stage.move(0, 10)
    assert stage["a1"].x == 20


def test_command():
    stage = Stage(having("a1", command=2))
    stage.give(Move("a1", 0, 1), [2, 2])
    assert stage.events("move")


def test_repair():
    stage = Stage(having("a1", repair=2)).damage("a1", shields=1)
    stage.repair("shields", 2)
    assert not stage["a1"].damaged
