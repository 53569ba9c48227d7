"""GH14: each trigger and each effect, with scripted dice."""

from fractions import Fraction

import pytest

from battles.engine.core.errors import BadInput
from battles.engine.core.fields import defaults
from battles.engine.core.fleet import NO_FACTION, Ability, OwnTrait
from battles.engine.core.play import fight, prepare
from battles.engine.galactica import VERSIONS
from battles.engine.galactica.actions import Plan
from battles.engine.galactica.hexes import EAST, WEST, hex_at
from tests.engine.galactica import RULES

from .bench import HIT, STEADY, Bench, fleet, order, place, ship, unarmed, weapon

MISS = [1] * 5
BODY, KILL, GLANCE = [2, 3], [6, 6], [1, 1]
"""Damage rolls of a test craft's gun against another test craft."""


def able(on, do, uses=1):
    return OwnTrait(key=f"{do}_on_{on}", name="Knack", kind="ship", ability=Ability(on, do, uses))


def having(on, do, *weapons, uses=1, **stats):
    return ship(*weapons, traits=(able(on, do, uses),), **stats)


def test_a_missed_shot_is_rolled_again_until_the_uses_run_out():
    bench = Bench(having("miss", "reroll"))
    assert bench.attack([*MISS, *HIT, *BODY])["hit"]
    assert bench.last("ability").items() >= {"ship": "a1", "trait": "Knack", "left": 0}.items()
    assert not bench.attack(MISS)["hit"]


def test_a_piloting_roll_is_rolled_again_only_for_a_mishap():
    bench = Bench(having("mishap", "reroll"))
    bench.plan("jink", "jink", dice=MISS)
    assert bench.events("ability") == []
    bench.plan("jink", "jink", "aimed_fire", dice=[*MISS, *STEADY])
    assert (bench.last("ability")["dice"], bench.last("piloting")["mishaps"]) == (MISS, 0)


def test_a_shield_waits_for_a_hit_that_would_do_harm():
    bench = Bench(having("hit", "shield"))
    results = [bench.hurt(*dice)["result"] for dice in (GLANCE, KILL, BODY)]
    assert (results, bench.a.hits["body"]) == (["harmless", "harmless", "body"], 1)


@pytest.mark.parametrize(("row", "result"), [(20, "harmless"), (21, "body")])
def test_a_craft_shields_a_neighbour_within_4_hexes(row, result):
    bench = Bench(fleet(ship(), having("friend_hit", "shield")))
    place(bench.table.craft["a2"], 10, row)
    assert bench.hurt(*BODY)["result"] == result


@pytest.mark.parametrize(("on", "shot"), [("missed", MISS), ("hit", [*HIT, *BODY])])
def test_a_target_shoots_back_at_an_attacker_behind_it(on, shot):
    bench = Bench(b=having(on, "shoot_back"))
    bench.attack([*shot, *HIT, *BODY])
    assert (bench.last("attack")["ship"], bench.a.hits["body"]) == ("b1", 1)


def test_a_neighbour_shoots_back_for_a_friend():
    bench = Bench(b=fleet(ship(), having("friend_hit", "shoot_back")))
    assert bench.attack([*HIT, *BODY, *MISS])["ship"] == "b2"


def test_nobody_shoots_back_from_beyond_a_guns_reach():
    bench = Bench(ship(weapon(), weapon(kind="cobra")), having("missed", "shoot_back"))
    place(bench.b, 18, 16)
    bench.attack(MISS, arm=1)
    assert bench.events("ability") == []


def test_two_craft_that_both_shoot_back_do_not_loop():
    bench = Bench(*[having("missed", "shoot_back", uses=3)] * 2)
    bench.attack([*MISS, *MISS])
    assert [event["ship"] for event in bench.events("ability")] == ["b1"]


def test_a_craft_that_is_shot_down_in_return_fires_no_second_gun():
    bench = Bench(ship(weapon(), weapon()), having("missed", "shoot_back"))
    place(bench.b, 16, 16)
    order(bench.a, "aimed_fire")
    bench.move("FFFF", "b1", dice=[*MISS, *HIT, *KILL])
    assert (bench.log.fates(), bench.log.killers()) == ({"a1": "destroyed"}, ["b1"])


def test_a_kill_earns_another_shot():
    bench = Bench(having("kill", "fire"), fleet(ship(), ship()))
    assert bench.attack([*HIT, *KILL, *MISS])["target"] == "b2"


def test_a_miss_earns_another_shot_but_a_dodged_hit_does_not():
    bench = Bench(having("miss", "fire"))
    order(bench.b, "slip")
    bench.attack([*HIT, 6])
    bench.attack([*MISS, *MISS])
    assert len(bench.events("attack")) == 3


@pytest.mark.parametrize(("start", "end"), [(12, 16), (42, 42)])
def test_a_craft_moves_again_unless_that_would_take_it_off_the_map(start, end):
    bench = Bench(b=having("missed", "dart"))
    place(bench.b, start, 16)
    bench.attack(MISS)
    assert bench.b.hex == hex_at(end, 16)


def test_as_a_round_ends_a_craft_turns_about_only_if_no_enemy_is_in_front():
    bench = Bench(*[having("round_end", "wheel")] * 2)
    bench.round(Plan(), Plan(), "FFFF", "FFFF", dice=[2, 1])
    assert (bench.a.facing, bench.b.facing, len(bench.events("ability"))) == (EAST, WEST, 1)


def test_a_repair_waits_for_damage():
    bench = Bench(having("round_end", "repair"))
    bench.game.combat.end_round([bench.a])
    bench.hurt(*BODY)
    bench.game.combat.end_round([bench.a])
    assert (bench.a.hits["body"], len(bench.events("ability"))) == (0, 1)


def test_a_reload_gives_back_only_what_was_spent():
    bench = Bench(having("round_end", "reload", weapon(), weapon(kind="cobra"), uses=3))
    bench.attack(MISS, arm=1)
    for _ in range(2):
        bench.game.combat.end_round([bench.a])
    assert (bench.a.arms[1].shots, bench.last("ability")["left"]) == (2, 2)


def test_an_explosion_harms_near_enemies_and_sets_off_no_other():
    bomb = having("destroyed", "explode", shields=0)
    bench = Bench(fleet(bomb, ship()), fleet(bomb, ship()))
    place(bench.table.craft["a2"], 8, 16)
    bench.attack([*HIT, *KILL, *KILL])
    assert bench.log.fates() == {"a1": "destroyed", "b1": "destroyed"}
    assert [event["targets"] for event in bench.events("ability")] == [["a1"]]


def test_when_the_last_two_craft_destroy_each_other_vp_decide():
    bench = Bench(*[having("destroyed", "shoot_back")] * 2)
    bench.attack([*HIT, *KILL, *HIT, *KILL])
    assert bench.game.scenario.verdict(bench.table).winner is None


def test_odds_count_a_reroll_and_name_what_they_leave_out():
    def odds(a, b):
        attacker, target = Bench(a, b).setup.entrants
        return RULES.odds(attacker, 0, target, defaults(RULES.situation_fields) | {"range": 6})

    def hit(odds):
        return odds.distributions[0].chances["Hit"] / Fraction(5, 6) ** 3

    plain, helped = odds(ship(), ship()), odds(having("miss", "reroll"), having("hit", "shield"))
    assert 1 - hit(helped) == (1 - hit(plain)) ** 2
    assert helped.note.endswith("These odds do not count Knack.")


@pytest.mark.parametrize("effect", RULES.vocabulary.ability_effects, ids=lambda each: each.key)
def test_every_effect_is_told_by_its_traits_name(effect):
    armed = having(list(effect.on)[-1], effect.key, weapon(), weapon(kind="cobra"), body=3)
    setup = prepare(RULES, *[fleet(*[armed] * 4, aggression="reckless")] * 2)
    beats = (beat for seed in range(20) for beat in RULES.tell(fight(setup, seed)).beats)
    assert any(beat.text.startswith("Knack: ") for beat in beats)


def test_a_card_has_a_box_for_each_use():
    sheet = RULES.sheet(having("hit", "shield", uses=2), NO_FACTION)
    assert (sheet.tracks[-1].label, len(sheet.tracks[-1].boxes)) == ("Knack", 2)


@pytest.mark.parametrize("old", VERSIONS[:2], ids=repr)
def test_older_versions_refuse_an_ability_by_name(old):
    with pytest.raises(BadInput, match="“Knack” is an ability"):
        prepare(old, fleet(having("hit", "shield")), fleet())


def test_an_ability_costs_points_unless_it_can_never_fire():
    def line(craft):
        return RULES.bill(craft, NO_FACTION).lines[-2]

    gunner = having("hit", "shoot_back")
    assert line(gunner).points > 0
    assert (line(unarmed(gunner)).label, line(unarmed(gunner)).points) == (
        "Knack (free: it has no gun)",
        0,
    )
