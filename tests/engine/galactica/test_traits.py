"""Each trait's effect, seen in play against a craft without it."""

import pytest

from battles.engine.core.errors import IllegalAnswer
from battles.engine.galactica.hexes import WEST
from tests.engine.galactica import RULES

from .bench import HIT, STEADY, Bench, fleet, order, pilot, place, ship, weapon


def bearing(key):
    """A fleet of one craft that has this trait, of whichever kind."""
    trait = RULES.traits[key]
    if trait in RULES.talents:
        return fleet(ship(flown_by=pilot("average", key)))
    return fleet(traits=(key,)) if trait in RULES.faction_traits else fleet(ship(traits=(key,)))


@pytest.mark.parametrize(
    ("key", "change"),
    [
        ("attack_scanner", -2),
        ("deadeye", -2),
        ("gunnery_school", -2),
        ("crude_sights", 2),
        ("poor_optics", 2),
    ],
)
def test_traits_that_change_a_crafts_aim(key, change):
    assert Bench(bearing(key)).number() - Bench().number() == change


@pytest.mark.parametrize(
    ("key", "change"),
    [
        ("ghost_signatures", 2),
        ("bulky", -2),
        ("predictable", -2),
    ],
)
def test_traits_that_change_attacks_on_a_craft(key, change):
    assert Bench(b=bearing(key)).number() - Bench().number() == change


@pytest.mark.parametrize(
    ("key", "change"),
    [
        ("flight_assist", 3),
        ("born_flyer", 3),
        ("flight_academy", 2),
        ("temperamental", -3),
        ("rigid_tactics", -2),
    ],
)
def test_traits_that_change_piloting_rolls(key, change):
    bench, plain = Bench(bearing(key)), Bench()
    bench.plan("jink")
    plain.plan("jink")
    assert bench.last("piloting")["total"] == plain.last("piloting")["total"] + change


@pytest.mark.parametrize(
    ("key", "change"), [("master_armourers", -1), ("charmed_life", -1), ("mass_produced", 1)]
)
def test_traits_that_change_damage_taken(key, change):
    assert Bench(bearing(key)).hurt(2, 4)["total"] == 6 + change


@pytest.mark.parametrize(
    ("key", "column", "change"),
    [("killer_instinct", 15, 1), ("knife_fighters", 12, 1), ("knife_fighters", 13, 0)],
)
def test_traits_that_change_damage_done(key, column, change):
    bench = Bench(bearing(key))
    place(bench.b, column, 16)
    bench.attack([*HIT, 2, 4])
    assert bench.last("damage")["total"] == 6 + change


@pytest.mark.parametrize(
    ("key", "column", "dodge"),
    [("slim_profile", 12, [6]), ("sixth_sense", 12, [6]), ("jammer", 13, [1, 6])],
)
def test_traits_that_give_dice_to_dodge_with(key, column, dodge):
    bench = Bench(b=bearing(key))
    place(bench.b, column, 16)
    assert bench.attack([*HIT, *dodge])["hit"] is False


def test_a_jammer_does_nothing_at_close_range():
    assert Bench(b=bearing("jammer")).attack([*HIT, 1, 1])["dodge"] == []


@pytest.mark.parametrize(("key", "reach"), [("long_barrels", 8), ("stub_barrels", 4)])
def test_traits_that_change_a_guns_reach(key, reach):
    for distance, answers, dice in ((reach, ["b1"], [1] * 5), (reach + 1, [], [])):
        bench = Bench(bearing(key))
        order(bench.a, "aimed_fire")
        place(bench.b, 14 + distance, 16)
        bench.move("FFFF", *answers, dice=dice)
        assert len(bench.events("attack")) == (distance == reach)


def test_vectored_thrust_turns_a_hex_sooner():
    Bench(bearing("vectored_thrust")).move("FFLFF")
    with pytest.raises(IllegalAnswer, match="3 hexes before each turn"):
        Bench().move("FFLFF")


@pytest.mark.parametrize("dice", [(3, 4), (3, 5), (4, 5), (4, 6), (5, 6)])
def test_backup_systems_turn_system_hits_into_body_hits(dice):
    assert Bench(bearing("backup_systems")).hurt(*dice)["result"] == "body"


def test_an_armoured_core_saves_a_craft_once():
    bench = Bench(bearing("armoured_core"), ship(weapon(power=3)))
    assert [bench.hurt(5, 6)["result"] for _ in range(2)] == ["body", "destroyed"]


def test_volatile_fuel_turns_an_engine_hit_into_a_kill():
    bench = Bench(bearing("volatile_fuel"))
    bench.hurt(3, 4)
    assert bench.log.fates() == {"a1": "destroyed"}


def test_repair_drones_mend_the_body_once():
    bench = Bench(bearing("repair_drones"))
    bench.hurt(2, 4)
    bench.plan("damage_control", dice=[*STEADY, 3, 4], answers=["body"])
    assert bench.a.hits["body"] == 0
    bench.hurt(2, 4)
    with pytest.raises(IllegalAnswer, match="nothing that damage control can mend"):
        bench.plan("damage_control")


def test_quick_draw_makes_snap_fire_as_good_as_aimed():
    bench = Bench(bearing("quick_draw"))
    order(bench.a, "snap_fire")
    assert bench.number() == Bench().number()


def test_pack_hunters_find_a_harried_target_easier():
    bench = Bench(bearing("pack_hunters"))
    first = bench.number()
    bench.table.round += 1
    assert bench.number() == first - 3
    bench.table.round += 2
    assert bench.number() == first


def test_tail_chasers_gain_from_behind_only():
    chaser, plain = Bench(bearing("tail_chasers")), Bench()
    assert chaser.number() == plain.number() - 3
    chaser.b.facing = plain.b.facing = WEST
    assert chaser.number() == plain.number()


def test_a_talent_that_both_crew_have_counts_and_costs_once():
    talented = pilot("average", "deadeye")
    one, both = (ship(flown_by=talented, gunner=gunner) for gunner in (pilot(), talented))
    assert Bench(both).number() == Bench(one).number() == Bench().number() - 2
    assert Bench(both).a.points == Bench(one).a.points
