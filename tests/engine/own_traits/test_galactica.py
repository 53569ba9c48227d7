"""Each condition and effect of Galactica, with scripted dice."""

import pytest
from msgspec.structs import replace

from battles.engine.galactica.gunnery import targets
from tests.engine.galactica import RULES
from tests.engine.galactica.bench import HIT, Bench, order, place, ship, weapon
from tests.engine.own_traits.samples import own

WEST = 3
# Each makes its condition true, or false, of a1's attack on b1.
STAGE = {
    "from_behind": lambda at, met, me, foe: met or place(at.b, 12, 16, WEST),
    "head_on": lambda at, met, me, foe: met and place(at.b, 12, 16, WEST),
    "close_range": lambda at, met, me, foe: place(at.b, 12 if met else 13, 16),
    "long_range": lambda at, met, me, foe: place(at.b, 13 if met else 12, 16),
    "snap_fire": lambda at, met, me, foe: order(at.a, "snap_fire" if met else "aimed_fire"),
    "hounded": lambda at, met, me, foe: setattr(at.b, "fired_on", 0 if met else -1),
    "tailing": lambda at, met, me, foe: setattr(at.a, "quarry", at.b if met else None),
    "damaged": lambda at, met, me, foe: (me if met else foe).hits.update(body=1),
    "enemy_damaged": lambda at, met, me, foe: (foe if met else me).hits.update(body=1),
    "fast": lambda at, met, me, foe: setattr(me if met else foe, "speed", 9),
}


def having(**effects):
    return ship(traits=(own(**effects),))


@pytest.mark.parametrize("met", [True, False])
@pytest.mark.parametrize(("side", "effect", "change"), [("a", "aim", -2), ("b", "stealth", 2)])
@pytest.mark.parametrize("when", [condition.key for condition in RULES.vocabulary.conditions])
def test_a_condition_governs_the_attacks_that_its_bearer_makes_and_takes(
    when, side, effect, change, met
):
    plain, gifted = Bench(), Bench(**{side: having(when=when, **{effect: 2})})
    for at in (plain, gifted):
        STAGE[when](at, met, *((at.a, at.b) if side == "a" else (at.b, at.a)))
    assert gifted.number() - plain.number() == change * met


def test_damage_and_armour():
    total = Bench().hurt(2, 3)["total"]
    assert Bench(b=having(damage=2)).hurt(2, 3)["total"] == total + 2
    assert Bench(a=having(armour=1)).hurt(2, 3)["total"] == total - 1


def test_a_first_attack_does_not_hound_its_own_target():
    assert Bench(b=having(when="hounded", damage=2)).hurt(2, 3)["total"] == 5


def test_evasion():
    assert Bench(b=having(evasion=2)).attack([*HIT, 1, 6])["hit"] is False
    assert Bench(b=having(evasion=-1)).attack([*HIT, 1, 1])["dodge"] == []


def test_piloting_names_its_exception():
    benches = Bench(), Bench(having(piloting=2))
    for at in benches:
        at.plan("jink")
    plain, gifted = (at.last("piloting") for at in benches)
    assert (gifted["total"] - plain["total"], gifted["exception"]) == (2, "Knack")


def test_turning():
    assert Bench(having(turning=-1)).a.helm().turn == Bench().a.helm().turn + 1


def test_a_weapons_trait_is_for_that_weapon_alone():
    at = Bench(ship(replace(weapon(), traits=(own("weapon", aim=1, reach=2),)), weapon()))
    assert at.number(0) == at.number(1) - 1
    place(at.b, 18, 16)
    assert [bool(targets(at.a, arm, [at.b])) for arm in at.a.arms] == [True, False]


def test_reprieves_and_patches():
    at = Bench(having(reprieves=1, patches=1))
    assert (at.hurt(6, 6)["result"], at.a.faults) == ("body", ["body"])
    assert at.hurt(6, 6)["result"] == "destroyed"
