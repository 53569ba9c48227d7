"""EH16: each trigger and each effect, with scripted dice."""

import pytest

from battles.engine.core.fields import defaults
from battles.engine.core.fleet import Ability, Faction, OwnTrait
from battles.engine.eagles.rounds import end_round
from tests.engine.eagles import RULES
from tests.engine.eagles.scene import Scene, entrant, ship

MISS, HIT = (1, 6), (4, 3)


def able(on, do, uses=1, **stats):
    ability = Ability(on=on, do=do, uses=uses)
    return ship(OwnTrait(key="knack", name="Knack", kind="ship", ability=ability), **stats)


def test_a_repair_at_the_end_of_a_round_ends_a_crisis_until_its_uses_are_spent():
    scene = Scene(a1=able("round_end", "repair", 2))
    end_round(scene.game)
    assert scene.events("ability") == []
    scene.a1.take(3)
    for _ in range(3):
        end_round(scene.game)
    assert (scene.a1.damage, scene.a1.state, scene.a1.speed, scene.a1.combat) == (1, "sound", 3, 2)
    assert [(e["trait"], e["left"]) for e in scene.events("ability")] == [
        ("Knack", 1),
        ("Knack", 0),
    ]


def test_a_kill_repairs_and_a_mere_hit_does_not():
    scene = Scene(a1=able("kill", "repair"), b1=ship(durability=1), b2=ship())
    scene.a1.take(1)
    scene.shoot(HIT)
    assert scene.a1.damage == 1
    scene.shoot(HIT)
    assert scene.a1.damage == 0


def test_the_initiative_is_seized_only_from_the_enemy():
    scene = Scene(a1=able("round_end", "seize", 2), initiative="b")
    end_round(scene.game)
    end_round(scene.game)
    assert (scene.table.initiative, len(scene.events("ability"))) == ("a", 1)


def test_a_fumble_rerolls_only_the_failed_dice():
    scene = Scene(dice=[5, 1, 2, 6, 1], a1=able("fumble", "reroll"))
    scene.activate(3)
    rolled = scene.last("activation")
    assert (rolled["dice"], rolled["penalty"], rolled["exception"]) == ([5, 6, 1], None, "Knack")


def test_a_miss_is_rerolled_and_then_the_hit_that_it_makes():
    scene = Scene(a1=able("miss", "reroll"), b1=able("hit", "reroll"))
    attack = scene.shoot((1, 3, 5, 6))
    assert (attack["attack"]["die"], attack["defence"]["die"], attack["hit"]) == (5, 6, False)


def test_a_shield_cancels_one_hit():
    scene = Scene(b1=able("hit", "absorb"))
    scene.shoot(HIT)
    assert scene.b1.damage == 0
    scene.shoot(HIT)
    assert scene.b1.damage == 1


@pytest.mark.parametrize(("gap", "damage"), [(6, 0), (6.5, 1)])
def test_a_neighbour_shields_a_friend_but_not_itself(gap, damage):
    scene = Scene(b1=able("friend_hit", "absorb"), b2=able("friend_hit", "absorb"))
    scene.b2.place(23 + (18 + gap) * 1j, 0)
    scene.shoot(HIT)
    assert scene.b1.damage == damage


def test_a_ship_shoots_back_in_any_arc_and_can_end_its_attackers_activation():
    scene = Scene(a1=ship(durability=1), b1=able("damaged", "shoot_back"))
    scene.shoot((*HIT, 6, 1), heading=0)
    assert (scene.last("attack")["snap"], scene.last("destroyed")["by"]) == (True, "b1")


def test_two_ships_that_shoot_back_do_not_loop():
    scene = Scene(a1=able("evaded", "shoot_back", 3), b1=able("evaded", "shoot_back", 3))
    scene.shoot(MISS * 3)
    assert [event["ship"] for event in scene.events("attack")] == ["a1", "b1", "a1"]


@pytest.mark.parametrize(("distance", "end"), [(7, 28 + 18j), (12, 33 + 18j)])
def test_a_ship_that_is_missed_dashes_ahead(distance, end):
    scene = Scene(b1=able("evaded", "dash", 3))
    scene.shoot(MISS, distance=distance, heading=0)
    assert scene.b1.position == end


def test_a_ship_never_dashes_off_the_table():
    scene = Scene(a1=ship(speed=5), b1=able("evaded", "dash"))
    scene.shoot(MISS, distance=10, heading=0)
    assert scene.events("ability") == []


def test_a_damaged_ship_dazzles_its_attacker_through_its_next_activation():
    scene = Scene(b1=able("damaged", "dazzle"))
    scene.shoot(HIT)
    assert scene.shoot(MISS)["attack"]["modifiers"] == {"Dazzled": -1}
    assert scene.shoot(MISS)["attack"]["modifiers"] == {}


def test_explosions_chain_and_spare_friends():
    bomb = able("destroyed", "explode", durability=1)
    scene = Scene(a1=bomb, a2=ship(), b1=bomb, b2=ship())
    for each, place in ((scene.a2, 0), (scene.b1, 12), (scene.b2, 1)):
        each.place(place + 18j, 0)
    scene.a1.take(1)
    scene.game.harm(scene.b1, 2)
    assert (scene.game.log.fates().keys(), scene.a2.damage, scene.b2.damage) == ({"a1", "b1"}, 0, 1)


def test_a_card_has_boxes_for_the_uses_and_the_odds_say_what_they_leave_out():
    shielded = able("hit", "absorb", 2)
    assert RULES.sheet(shielded, Faction()).tracks[-1].boxes == ("", "")
    situation = defaults(RULES.situation_fields)
    odds = RULES.odds(entrant("a1", ship()), 0, entrant("b1", shielded), situation)
    assert odds.note.endswith("These odds do not count Knack.")


def test_each_stock_faction_has_an_ability_of_its_own():
    effects = {faction.traits[-1].ability.do for faction in RULES.stock.factions}
    assert len(effects) == len(RULES.stock.factions)
