"""G1 to G15, with scripted dice."""

import pytest

from battles.engine.core.dice import ScriptedDice
from battles.engine.core.errors import BadInput, IllegalAnswer
from battles.engine.core.legality import pilot_problems
from battles.engine.galactica.actions import ACTIONS, Plan
from battles.engine.galactica.hexes import COLUMNS, EAST, WEST, column_and_row
from battles.engine.galactica.stock import SCOUT_RAIDER, VIPER, VIPER_B, VIPER_S
from tests.engine.galactica import RULES

from .bench import HIT, STEADY, Bench, fleet, order, pilot, place, ship, weapon


def character(**skills):
    return pilot(crew_type="gurps", **skills)


def test_g1_average_crew_roll_five_dice_and_the_two_skills_are_separate():
    bench = Bench(ship(flown_by=pilot("average", gunnery="trainee"), turbo=0))
    bench.plan("jink", dice=[1, 2, 3, 4, 5])
    assert bench.last("piloting")["total"] == 15
    assert bench.attack([2, 2, 2])["total"] == 6
    assert [r.key for r in RULES.ranks] == ["trainee", "poor", "average", "veteran", "hotshot"]


def test_g1_a_turbo_adds_nothing_to_the_five_dice():
    bench = Bench()
    bench.plan("jink")
    assert bench.last("piloting")["total"] == sum(STEADY)


@pytest.mark.parametrize(
    ("crew", "cause"),
    [
        (pilot("poor", crew_type="gold"), "Gold Centurion is veteran or better"),
        (pilot("hotshot", crew_type="gold", gunnery="average"), "gunnery is average"),
        (pilot("veteran", crew_type="silver"), "Silver Centurion is average at both"),
        (pilot("average", crew_type="il", gunnery="poor"), "IL Series is at least average"),
    ],
)
def test_g2_an_impossible_cylon_is_told_why(crew, cause):
    assert cause in " ".join(pilot_problems(RULES, crew))


@pytest.mark.parametrize(
    ("kind", "faces", "skills"),
    [
        ("il", [1, 1, 6, 6], ("average", "hotshot")),
        ("il", [5, 4, 2, 2], ("veteran", "average")),
        ("gold", [1, 1, 3, 4], ("veteran", "same")),
        ("silver", [], ("average", "same")),
    ],
)
def test_g2_rolled_cylons_are_never_below_their_type(kind, faces, skills):
    crew = RULES.roll_crew(pilot("trainee", crew_type=kind), ScriptedDice(faces))
    assert (crew.skill, crew.stats["gunnery"]) == skills
    assert list(pilot_problems(RULES, crew)) == []


@pytest.mark.parametrize("other", ["turbo", "accelerate", "over_accelerate", "overspeed"])
def test_g3_turbo_is_neither_doubled_nor_joined_with_other_speed(other):
    assert ACTIONS["turbo"].group == "E"
    with pytest.raises(IllegalAnswer, match="Turbo cannot be"):
        Bench().plan("turbo", other)


def test_g4_turbo_adds_six_a_round_up_to_turbo_speed():
    bench = Bench()
    assert [bench.plan("turbo")["speed_after"] for _ in range(4)] == [10, 16, 17, 17]


def test_g4_a_craft_without_turbo_cannot_plan_it():
    with pytest.raises(IllegalAnswer, match="no working turbo"):
        Bench(ship(turbo=0)).plan("turbo")


@pytest.mark.parametrize("action", ["aimed_fire", "targeting", "deflectors"])
def test_g5_snap_fire_is_the_only_combat_action_under_turbo(action):
    with pytest.raises(IllegalAnswer, match="G5"):
        Bench().plan("turbo", action)


def test_g5_snap_fire_under_turbo_is_twelve_for_a_viper():
    bench = Bench(ship(**VIPER.stats))
    assert bench.plan("snap_fire")["difficulty"] == 4
    event = bench.plan("turbo", "snap_fire")
    assert event["difficulties"]["snap_fire"] == 12
    assert bench.last("piloting")["difficulty"] == 12 + event["difficulties"]["turbo"]


def test_g5_a_craft_under_turbo_uses_its_turbo_turn_numbers():
    bench = Bench()
    bench.plan("turbo")
    with pytest.raises(IllegalAnswer, match="6 hexes before each turn"):
        bench.move("FFFFFLFFFFF")
    bench.move("FFFFFFLFFFF")
    assert bench.a.turn_number(10) == 4


def test_g6_an_engine_hit_lowers_turbo_speed_and_the_speed_flown():
    bench = Bench()
    bench.a.speed = 17
    assert bench.hurt(3, 4)["result"] == "engine"
    event = bench.plan("turbo")
    assert (event["speed_before"], event["speed_after"], event["turbo_speed"]) == (14, 14, 14)


@pytest.mark.parametrize(("before", "after"), [(17, 11), (10, 4), (8, 2), (7, 1)])
def test_g7_inverse_motion_cuts_exactly_six(before, after):
    bench = Bench()
    bench.a.speed = before
    assert bench.plan("inverse_motion")["speed_after"] == after


@pytest.mark.parametrize("before", [0, 3, 6])
@pytest.mark.parametrize("picked", [0, 1])
def test_g7_a_pilot_who_would_stop_picks_zero_or_one(before, picked):
    bench = Bench()
    bench.a.speed = before
    assert bench.plan("inverse_motion", answers=[picked])["speed_after"] == picked


@pytest.mark.parametrize("other", ["decelerate", "over_decelerate"])
def test_g7_inverse_motion_is_not_joined_with_braking(other):
    with pytest.raises(IllegalAnswer, match="G7"):
        Bench().plan("inverse_motion", other)


def test_g7_inverse_motion_drops_a_craft_behind_its_pursuer():
    bench = Bench()
    place(bench.a, 12, 16, speed=8)
    place(bench.b, 10, 16, speed=8)
    bench.round(Plan(("inverse_motion",)), Plan(), "FF", "F" * 8, dice=[1, 6, *STEADY])
    assert bench.last("tail")["ship"] == "b1"
    assert bench.table.quarry_of(bench.a) is bench.b


def bomber(kind, target_speed):
    bench = Bench(ship(weapon(), weapon(kind=kind, shots=2)))
    bench.b.speed = target_speed
    order(bench.a, "aimed_fire")
    return bench


def test_g8_a_boa_attacks_a_slow_ship_in_its_own_hex_with_a_gunnery_roll():
    bench = bomber("boa", 7)
    bench.move("FFFF", "b1", dice=[*HIT, 1, 1, 2, 2, 2])
    attack = bench.last("attack")
    assert (attack["weapon_kind"], attack["range"], attack["target_speed"]) == ("boa", 0, 7)
    assert (attack["dice"], attack["shots_left"]) == (HIT, 1)
    assert bench.last("damage")["total"] == 5
    assert column_and_row(bench.a.hex) == (14, 16)


def test_g8_a_boa_cannot_attack_a_faster_ship_or_one_in_another_hex():
    fast, aside = bomber("boa", 8), bomber("boa", 3)
    place(aside.b, 12, 17)
    for bench in (fast, aside):
        bench.move("FFFF")
        assert bench.events("attack") == []


def test_g8_a_boa_never_releases_itself():
    bench = bomber("boa", 0)
    order(bench.a)
    bench.move("FFFF")
    assert bench.events("attack") == []
    assert bench.attack([1] * 5, arm=1)["hit"] is False


def test_g8_a_viper_b_carries_two_boas():
    assert [w.stats["shots"] for w in VIPER_B.weapons if w.stats["kind"] == "boa"] == [2]


def test_g9_a_cobra_is_weaker_than_a_boa_but_does_not_mind_speed():
    bench = Bench(ship(weapon(), weapon(kind="cobra", shots=4)))
    slow = bench.number(arm=1)
    bench.b.speed = 17
    assert bench.number(arm=1) == slow < bench.number(arm=0)
    assert bench.attack([*HIT, 1, 2, 2], arm=1)["dodge"] == []
    assert bench.last("damage")["dice"] == [1, 2, 2]


def test_g10_a_scout_computer_takes_over_one_easy_action():
    assert VIPER_S.stats["computer"]
    assert SCOUT_RAIDER.stats["computer"]
    bench = Bench(ship(computer=True))
    assert bench.plan("aimed_fire", "targeting", computer="targeting")["difficulty"] == 7
    for actions in (("aimed_fire",), ("snap_fire", "turbo")):
        with pytest.raises(IllegalAnswer, match="difficulty 4 or less"):
            bench.plan(*actions, computer=actions[0])
    with pytest.raises(IllegalAnswer, match="no scout computer"):
        Bench().plan("snap_fire", computer="snap_fire")


def test_g10_a_scout_computer_gives_an_extra_repair():
    bench = Bench(ship(computer=True))
    bench.hurt(3, 5)
    dice = [*STEADY, 2, 2, 6, 6]
    bench.plan("damage_control", computer="repair", dice=dice, answers=["gun", "gun"])
    tries = [(event["by"], event["result"]) for event in bench.events("repair")]
    assert tries == [("crew", "failed"), ("computer", "mended")]


def test_g11_sides_start_on_opposite_edges_facing_each_other():
    bench = Bench(fleet(*[ship()] * 12), fleet(*[ship()] * 12))
    bench.deploy(dice=[1] * 4)
    starts = {(e["ship"][0], e["at"][0], e["at"][2]) for e in bench.events("deploy")}
    assert starts == {("a", 0, EAST), ("b", COLUMNS - 1, WEST)}


def test_g11_a_dogfight_ends_when_one_side_is_all_destroyed_or_escaped():
    bench = Bench(b=fleet(ship(), ship()))
    bench.attack([*HIT, 6, 6])
    assert bench.game.scenario.verdict(bench.table) is None
    place(bench.table.craft["b2"], 43, 16)
    verdict = bench.round(Plan(), Plan(), "FFFF", dice=[1, 6])
    assert (verdict.winner, bench.last("end")["rule"]) == ("a", "G11")
    assert bench.log.fates() == {"b1": "destroyed", "b2": "escaped"}


@pytest.mark.parametrize("at", [(43, 16, EAST), (20, 31, 1), (1, 16, WEST), (20, 1, 5)])
def test_g12_the_defender_wins_as_soon_as_its_ship_is_off_any_edge(at):
    bench = Bench(scenario="shuttle")
    place(bench.a, *at)
    place(bench.b, 30, 20, 2)
    assert bench.round(Plan(), Plan(), "FFFF", dice=[6, 1]).winner == "a"
    assert bench.log.fates() == {"a1": "escaped"}


def test_g12_the_attacker_wins_as_soon_as_that_ship_is_destroyed():
    bench = Bench(b=fleet(ship(), ship()), scenario="shuttle", defender="b")
    bench.attack([*HIT, 6, 6])
    assert bench.game.scenario.verdict(bench.table).winner == "a"


def test_g12_the_ship_that_must_escape_has_to_exist():
    with pytest.raises(BadInput, match="side b has no ship number 2"):
        Bench(scenario="shuttle", defender="b", runner=2)


def test_g13_a_gurps_character_flies_and_shoots_with_converted_skills():
    crew = character(gurps_piloting=14, gurps_gunner=10)
    bench = Bench(ship(flown_by=crew, turbo=0))
    bench.plan("jink", dice=[1] * 6)
    assert bench.last("piloting")["total"] == 7
    assert bench.attack([2] * 4)["total"] == 8
    assert RULES.rank_of(crew).key == "veteran"


@pytest.mark.parametrize(
    ("hits", "dice", "result"),
    [
        (1, [4, 4, 4], "mended"),
        (1, [4, 4, 5], "failed"),
        (2, [4, 4, 2], "mended"),
        (2, [4, 4, 3], "failed"),
        (2, [5, 5, 5], "worsened"),
    ],
)
def test_g14_a_mechanic_roll_is_at_minus_twice_the_damage_level(hits, dice, result):
    bench = Bench(ship(flown_by=character(mechanic=14)))
    for _ in range(hits):
        bench.hurt(3, 5)
    bench.plan("damage_control", dice=[*STEADY, *dice], answers=["gun"])
    repair = bench.last("repair")
    assert (repair["rule"], repair["number"], repair["result"]) == ("G14", 14 - 2 * hits, result)


def test_g15_sk1_wounds_a_character_for_a_die_whatever_the_armour():
    armoured = fleet(ship(flown_by=character(hit_points=10)), traits=("master_armourers",))
    bench = Bench(armoured, ship(weapon(power=3)))
    assert bench.hurt(5, 6, 5)["result"] == "sk1"
    assert (bench.last("wound")["damage"], bench.last("wound")["hit_points"]) == (5, 5)


def test_g15_other_crew_take_no_wound():
    bench = Bench()
    assert bench.hurt(5, 6)["result"] == "sk1"
    assert bench.events("wound") == []
