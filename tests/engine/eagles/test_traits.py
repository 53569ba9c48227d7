"""Every trait, in play."""

import pytest

from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.play import run
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.shooting import saves
from tests.engine.eagles import RULES
from tests.engine.eagles.scene import (
    AHEAD,
    TIGHT_LEFT,
    Scene,
    battle,
    bearing,
    first,
    first_shot,
    fleet,
    gun,
    ship,
)

NEAR, FAR = {"distance": 4}, {"distance": 11}
HEAD_ON, BEHIND = {"heading": 180}, {"heading": 0}
AIMED = {"aimed": True}


def result(a1, b1, hurt="", locked=False, friend="", **shot):
    """The attack total, defence total and damage of a shot that hits by a wide margin."""
    scene = Scene(a1=a1, b1=b1, **({friend: ship()} if friend else {}))
    if hurt:
        getattr(scene, hurt).take(1)
    if locked:
        scene.a1.lock = scene.b1
    if friend:
        getattr(scene, friend).place(23 + 25j, 90)
    scene.a1.combat = 20
    attack = scene.shoot(rolls=[5, 6, *[1] * len(saves(scene.b1))], **shot)
    return attack["attack"]["total"], attack["defence"]["total"], scene.last("damage")["amount"]


def change(before, after):
    return tuple(new - old for old, new in zip(before, after, strict=True))


@pytest.mark.parametrize(
    ("key", "attack", "damage", "when", "but_not"),
    [
        ("gyro_sights", 1, 0, {}, None),
        ("crude_sights", -1, 0, {}, None),
        ("rangefinder", 1, 0, FAR, NEAR),
        ("targeting_computer", 2, 0, {"locked": True}, {}),
        ("air_brakes", 1, 0, NEAR, FAR),
        ("capacitors", 0, 1, NEAR, FAR),
        ("accurate", 1, 0, {}, None),
        ("inaccurate", -1, 0, {}, None),
        ("missile", 3, 1, {"locked": True}, None),
        ("torpedo", 3, 3, {"locked": True}, None),
        ("piercing", 0, 1, {}, {"b1": ship(durability=2)}),
        ("scatter", 2, 0, NEAR, FAR),
        ("telescopic", 3, 0, AIMED, {}),
        ("tracking", 2, 0, {"b1": ship(speed=4)}, {}),
        ("marksman", 1, 1, AIMED, {}),
        ("stalker", 1, 0, BEHIND, HEAD_ON),
        ("jouster", 2, 0, HEAD_ON, BEHIND),
        ("finisher", 2, 0, {"hurt": "b1"}, {}),
        ("pack_hunters", 2, 0, {"friend": "a2"}, {}),
        ("first_strike", 1, 0, {}, {"hurt": "b1"}),
        ("vengeful", 2, 0, {"hurt": "a1"}, {}),
    ],
)
def test_a_trait_changes_its_bearers_shots(key, attack, damage, when, but_not):
    def effect(situation):
        situation = {"b1": ship(), **situation}
        return change(result(ship(), **situation), result(bearing(key), **situation))

    assert effect(when) == (attack, 0, damage)
    assert but_not is None or effect(but_not) == (0, 0, 0)


MISSILE = {"a1": ship(guns=[gun("missile")]), "locked": True}


@pytest.mark.parametrize(
    ("key", "defence", "damage", "when", "but_not"),
    [
        ("armoured", 0, -1, {}, None),
        ("volatile", 0, 1, {}, None),
        ("small_target", 1, 0, {}, None),
        ("large_target", -1, 0, {}, None),
        ("stealth_coating", 2, 0, FAR, NEAR),
        ("hot_exhaust", -2, 0, FAR, NEAR),
        ("point_defence", 2, 0, NEAR, FAR),
        ("point_defence", 2, 0, MISSILE, None),
        ("sloped_prow", 2, 0, HEAD_ON, BEHIND),
        ("exposed_cockpit", -2, 0, HEAD_ON, BEHIND),
        ("tail_warning", 1, 0, BEHIND, HEAD_ON),
        ("blind_spot", -1, 0, BEHIND, HEAD_ON),
        ("jammer", 2, 0, AIMED, {}),
        ("jammer", 2, 0, MISSILE, None),
        ("decoys", 1, 0, {}, {"hurt": "b1"}),
        ("damage_control", 2, 0, {"hurt": "b1"}, {}),
        ("brittle", -2, 0, {"hurt": "b1"}, {}),
        ("evasive", 1, 0, {}, None),
        ("wingman", 1, 0, {"friend": "b2"}, {}),
        ("glory_hounds", -2, 0, NEAR, FAR),
        ("scrap_built", -1, 0, {}, {"hurt": "b1"}),
    ],
)
def test_a_trait_changes_shots_at_its_bearer(key, defence, damage, when, but_not):
    def effect(situation):
        situation = {"a1": ship(), **situation}
        return change(result(b1=ship(), **situation), result(b1=bearing(key), **situation))

    assert effect(when) == (0, defence, damage)
    assert but_not is None or effect(but_not) == (0, 0, 0)


def test_armour_never_stops_the_last_point_of_damage():
    scene = Scene(a1=ship(guns=[gun(power=1)]), b1=ship("armoured"))
    scene.shoot(rolls=[5, 4])
    assert scene.b1.damage == 1


@pytest.mark.parametrize(("key", "needs"), [("deflectors", 5), ("lucky", 6), ("shield_makers", 6)])
def test_a_screen_turns_a_hit_aside(key, needs):
    for die, damage in ((needs, 0), (needs - 1, 1)):
        scene = Scene(b1=bearing(key))
        scene.shoot(rolls=[5, 4, die])
        assert scene.b1.damage == damage


@pytest.mark.parametrize(
    ("key", "sticks"),
    [
        ("afterburner", [AHEAD] * 4),
        ("air_brakes", [AHEAD] * 2),
        ("vectored_thrust", [AHEAD, TIGHT_LEFT]),
        ("stunt_flyer", [AHEAD, TIGHT_LEFT]),
    ],
)
def test_a_trait_that_saves_an_action_is_named_as_an_exception_only_when_used(key, sticks):
    scene = Scene(dice=[1, 1], a1=bearing(key))
    scene.activate()
    scene.activate(sticks=sticks)
    assert [move.get("exception") for move in scene.events("move")] == [
        None,
        RULES.traits[key].name,
    ]


def test_traits_save_only_one_action_on_a_move():
    scene = Scene(dice=[1], a1=ship("afterburner", "vectored_thrust"))
    with pytest.raises(IllegalAnswer, match="1 against 0"):
        scene.activate(sticks=[AHEAD, AHEAD, TIGHT_LEFT])


def snap_shots(b1, distance=5, die=4, passes=1, **others):
    scene = Scene(b1=b1, **others)
    for _ in range(passes):
        scene.a1.place(6 + 18j, 0)
        scene.b1.place(15 + distance + 18j, 180)
        scene.dice.faces = [1, die, 1, 6]
        scene.activate(SnapShot=first)
    return scene.events("attack")


@pytest.mark.parametrize(
    ("key", "reach"), [("sentry_sensors", 12), ("quick_draw", 9), ("drilled", 9)]
)
def test_a_trait_lengthens_snap_shots(key, reach):
    assert snap_shots(bearing(key, guns=[gun(reach=20)]), reach)
    assert not snap_shots(bearing(key, guns=[gun(reach=20)]), reach + 0.1)


def test_an_afterburner_guards_against_snap_shots_alone():
    assert snap_shots(ship(), a1=ship("afterburner"))[0]["defence"]["modifiers"] == {
        "Afterburner": 2,
        "On guard": 1,
    }
    assert Scene(b1=ship("afterburner")).shoot()["defence"]["modifiers"] == {}


def test_only_the_best_trait_lengthens_snap_shots():
    sentry = ship("sentry_sensors", talents=("quick_draw",), guns=[gun(reach=20)])
    assert snap_shots(sentry, 12)
    assert not snap_shots(sentry, 12.1)


@pytest.mark.parametrize(("key", "reactions"), [("quick_draw", 2), ("slow_controls", 0)])
def test_a_trait_changes_the_number_of_reactions(key, reactions):
    assert len(snap_shots(bearing(key), passes=3)) == reactions


@pytest.mark.parametrize("key", ["drilled", "sentry_sensors"])
def test_a_trait_makes_reactions_easier(key):
    assert snap_shots(bearing(key), die=3)
    assert not snap_shots(ship(), die=3)


@pytest.mark.parametrize(("key", "bonus"), [("hair_trigger", 3), ("quick_draw", 1)])
def test_a_trait_improves_snap_shots_alone(key, bonus):
    assert snap_shots(bearing(key))[0]["attack"]["modifiers"][RULES.traits[key].name] == bonus
    assert Scene(a1=bearing(key)).shoot()["attack"]["modifiers"] == {}


def test_rapid_fire_shoots_twice_but_not_three_times():
    scene = Scene(dice=[6, 6, 6, 1, 6, 1, 6], a1=bearing("rapid_fire"))
    scene.b1.place(23 + 18j, 0)
    scene.activate(3, Act=first_shot)
    assert len(scene.events("attack")) == 2


@pytest.mark.parametrize(("key", "shots"), [("missile", 5), ("torpedo", 3), ("small_magazine", 3)])
def test_a_weapon_runs_out_of_shots(key, shots):
    scene = Scene(a1=bearing(key))
    scene.a1.lock = scene.b1
    assert [bool(scene.shoot(rolls=[1, 6])) for _ in range(shots + 1)] == [True] * shots + [False]


def test_a_slow_loading_weapon_sits_out_a_round():
    scene, fired = Scene(a1=bearing("slow_loading")), []
    for number in (1, 2, 3):
        scene.table.round = number
        fired.append(bool(scene.shoot()))
    assert fired == [True, False, True]


def test_a_dazzled_ship_is_worse_until_it_has_activated():
    scene = Scene(a1=bearing("dazzling"))
    assert scene.shoot(rolls=[1, 6])["defence"]["modifiers"] == {}
    assert scene.shoot(rolls=[1, 6])["defence"]["modifiers"] == {"Dazzled": -1}
    scene.b1.place(32 + 18j, 180)
    scene.dice.faces = [6, 1, 6]
    scene.activate(who="b1", Act=first_shot)
    assert scene.last("attack")["attack"]["modifiers"] == {"Dazzled": -1}
    assert scene.shoot(rolls=[1, 6])["defence"]["modifiers"] == {"On guard": 1}


def test_only_a_ship_with_a_use_for_a_lock_is_offered_a_scan():
    for craft, offered in ((bearing("targeting_computer"), True), (ship(), False)):
        scene = Scene(a1=craft)
        scene.shoot()
        options = scene.questions(ask.Act)[0].options
        assert (ask.Scan(scene.b1) in options) == offered


@pytest.mark.parametrize(("key", "reach"), [("long_guns", 18), ("worn_barrels", 9)])
def test_a_faction_changes_the_range_of_its_weapons(key, reach):
    assert Scene(a1=bearing(key)).shoot(distance=reach)
    assert not Scene(a1=bearing(key)).shoot(distance=reach + 0.1)


def test_racing_engines_add_a_stick():
    scene = Scene(dice=[1], a1=bearing("racing_engines"))
    scene.activate(sticks=[AHEAD] * 4)
    assert (scene.last("move")["speed"], scene.last("move")["thrust"]) == (4, 0)


@pytest.mark.parametrize(("key", "side"), [("tacticians", "a"), ("open_channels", "b")])
def test_a_faction_trait_deals_a_card_each_round(key, side):
    log = run(battle(fleet(ship(), traits=(key,)), fleet(ship())), 1, record=True)
    draws = [
        (e["round"], e["side"]) for e in log.events if (e["type"], e["rule"]) == ("draw", "EH9")
    ]
    assert draws == [(number + 1, side) for number in range(log.outcome.rounds)]


def test_eh9_there_are_enough_traits_and_a_quarter_of_ship_traits_hinder():
    kinds = (RULES.ship_traits, RULES.weapon_traits, RULES.talents, RULES.faction_traits)
    assert all(len(kind) >= least for kind, least in zip(kinds, (24, 10, 8, 10), strict=True))
    assert 4 * sum(trait.hindrance for trait in RULES.ship_traits) >= len(RULES.ship_traits)
    assert all(trait.hindrance == (trait.budget < 0) for trait in RULES.faction_traits)
    assert {key for trait in RULES.traits.values() for key in trait.excludes} <= set(RULES.traits)
