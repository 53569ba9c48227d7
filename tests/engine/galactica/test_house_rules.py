"""GH1 to GH13, with scripted dice."""

import pytest

from battles.engine.core.dice import ScriptedDice
from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.fleet import Ship
from battles.engine.core.legality import ship_problems
from battles.engine.galactica.actions import Plan
from battles.engine.galactica.hexes import (
    AFT_SIDE,
    ARC,
    EAST,
    FORE_SIDE,
    FRONT,
    MAP,
    RANGE,
    REAR,
    STEP,
    WEST,
    column_and_row,
    hex_at,
)
from battles.engine.galactica.scenarios import on_vp
from tests.engine.galactica import RULES

from .bench import HIT, STEADY, Bench, fleet, order, pilot, place, ship, weapon


@pytest.mark.parametrize(
    ("skill", "dice", "pips"),
    [("trainee", 3, 0), ("poor", 4, 0), ("average", 5, 0), ("veteran", 6, 1), ("hotshot", 7, 2)],
)
def test_gh1_each_level_is_a_pool_of_dice(skill, dice, pips):
    assert Bench(ship(flown_by=pilot(skill))).attack([1] * dice)["total"] == dice + pips


@pytest.mark.parametrize(
    ("faces", "skill"),
    [
        ((1, 2), "trainee"),
        ((2, 3), "poor"),
        ((4, 4), "average"),
        ((5, 6), "veteran"),
        ((6, 6), "hotshot"),
    ],
)
def test_gh1_crew_are_rolled_on_the_skill_table(faces, skill):
    assert RULES.roll_crew(pilot(), ScriptedDice(faces * 2)).skill == skill


def test_promotion_raises_both_skills_except_a_silver_centurions():
    human = RULES.promote(pilot("poor", gunnery="veteran"))
    assert (human.skill, human.stats["gunnery"]) == ("average", "hotshot")
    character = RULES.promote(pilot(crew_type="gurps", gurps_piloting=13, gurps_gunner=18))
    assert (character.stats["gurps_piloting"], character.stats["gurps_gunner"]) == (14, 18)
    for stuck in (pilot(crew_type="silver"), pilot("hotshot")):
        assert RULES.promote(stuck) == stuck


def test_gh2_a_round_runs_initiative_plans_piloting_and_then_moves():
    bench = Bench()
    place(bench.b, 30, 4)
    bench.round(Plan(("jink",)), Plan(), "FFFF", "FFFF", dice=[3, 3, 2, 5, *STEADY])
    assert [(event["type"], event.get("ship")) for event in bench.log.events] == [
        ("initiative", None),
        ("plan", "b1"),
        ("piloting", "b1"),
        ("plan", "a1"),
        ("move", "b1"),
        ("move", "a1"),
    ]


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        (("jink", "slip"), "both class B"),
        (("jink",) * 3, "doubled, but no more"),
        (("aimed_fire",) * 2, "cannot be doubled"),
        (("accelerate", "decelerate"), "cannot be combined"),
        (("turbo", "inverse_motion"), "cannot be combined"),
        (("damage_control",), "nothing that damage control can mend"),
        (("barrel_roll",), "is not an action"),
        ((["jink"],), "not a plan of named actions"),
    ],
)
def test_gh3_an_illegal_plan_is_refused_with_its_cause(actions, cause):
    with pytest.raises(IllegalAnswer, match=cause):
        Bench().plan(*actions)


def test_gh3_inverse_motion_comes_with_a_turbo():
    with pytest.raises(IllegalAnswer, match="built with a turbo"):
        Bench(ship(turbo=0)).plan("inverse_motion")


@pytest.mark.parametrize(
    ("before", "actions", "after"),
    [
        (4, ("accelerate", "accelerate", "over_accelerate"), 8),
        (7, ("over_accelerate",), 8),
        (8, ("overspeed", "over_accelerate", "accelerate"), 10),
        (4, ("decelerate", "over_decelerate"), 1),
        (1, ("over_decelerate",), 0),
    ],
)
def test_gh3_engine_actions_change_speed_within_its_limits(before, actions, after):
    bench = Bench()
    bench.a.speed = before
    assert bench.plan(*actions)["speed_after"] == after


def test_gh3_snap_fire_targeting_and_deflectors_change_an_attack():
    bench = Bench()
    aimed = bench.number()
    order(bench.a, "snap_fire", "targeting", "targeting")
    assert bench.number() == aimed + 3 - 4
    order(bench.a, "deflectors")
    assert bench.hurt(2, 4)["total"] == 5


@pytest.mark.parametrize(("speed", "answers", "evasion"), [(7, [], 6), (6, [1], 2)])
def test_gh3_inverse_motion_is_evasion_only_from_speed_seven(speed, answers, evasion):
    bench = Bench()
    bench.a.speed = speed
    bench.plan("inverse_motion", "jink", answers=answers)
    assert bench.a.orders.evasion == evasion


def test_gh3_a_gunner_eases_aimed_fire():
    assert Bench(ship(gunner=pilot())).plan("aimed_fire")["difficulty"] == 5


@pytest.mark.parametrize(("first_die", "mishaps"), [(3, 0), (2, 1), (1, 1)])
def test_gh4_a_mishap_needs_a_full_five_short(first_die, mishaps):
    bench = Bench(ship(turbo=0))
    bench.plan("aimed_fire", "jink", dice=[first_die, 1, 1, 1, 1] + [1] * mishaps)
    assert (bench.last("piloting")["difficulty"], len(bench.events("mishap"))) == (11, mishaps)


def test_gh4_each_five_short_is_another_roll_on_the_mishap_chart():
    bench = Bench(ship(turbo=0))
    actions = ("aimed_fire", "jink", "jink", "overturn", "targeting")
    bench.plan(*actions, dice=[1] * 5 + [1, 3, 5, 6])
    craft = bench.a
    assert (craft.orders.fires, craft.orders.evasion, craft.helm().overturns) == (False, 0, 0)
    assert (craft.hits["engine"], craft.hits["body"]) == (1, 1)


def test_gh4_a_craft_that_breaks_up_is_nobodys_kill():
    bench = Bench(ship(body=2, turbo=0))
    bench.plan("aimed_fire", "jink", "jink", "overturn", dice=[1] * 5 + [6, 6])
    assert bench.last("destroyed")["by"] is None


def test_gh5_range_on_the_map_is_the_fewest_steps():
    start = hex_at(3, 30)
    steps, ring = {start: 0}, [start]
    for here in ring:
        for there in (here + step for step in STEP):
            if there in MAP and there not in steps:
                steps[there] = steps[here] + 1
                ring.append(there)
    assert len(steps) == 33 * 45
    assert all(RANGE[there - start] == count for there, count in steps.items())


def test_gh5_arcs_are_the_same_on_every_facing():
    for facing in range(6):
        around = [ARC[facing][STEP[(facing + turn) % 6]] for turn in range(6)]
        assert around == [FRONT, FORE_SIDE, AFT_SIDE, REAR, AFT_SIDE, FORE_SIDE]
        assert ARC[facing][STEP[facing] + STEP[facing - 1]] == FRONT


@pytest.mark.parametrize(
    ("actions", "course", "end"),
    [
        ((), "FFFLF", [13, 17, 1]),
        (("bank",), "FFRFFR", [13, 14, 4]),
        (("overturn",), "LFFFLF", [11, 20, 2]),
        (("slip",), "F>FF", [13, 15, 0]),
        (("half_loop",), "FFFFU", [14, 16, 3]),
    ],
)
def test_gh5_a_legal_course_is_flown_hex_by_hex(actions, course, end):
    bench = Bench()
    order(bench.a, *actions)
    bench.move(course)
    assert bench.last("move")["path"][-1] == [*column_and_row(bench.a.hex), bench.a.facing] == end


@pytest.mark.parametrize(
    ("course", "cause"),
    [
        ("FFF", "exactly its speed of 4"),
        ("FFLFF", "3 hexes before each turn"),
        ("FFFLLF", "3 hexes before each turn"),
        ("F<FF", "slips more often"),
        ("FFFFU", "half loop must be planned"),
        ("north", "written with the letters"),
    ],
)
def test_gh5_an_illegal_course_is_refused_with_its_cause(course, cause):
    with pytest.raises(IllegalAnswer, match=cause):
        Bench().move(course)


def test_gh5_a_craft_at_rest_pivots_once():
    bench = Bench()
    bench.a.speed = 0
    with pytest.raises(IllegalAnswer, match="before each turn"):
        bench.move("LL")
    bench.move("L")
    assert bench.a.facing == 1


def test_gh5_a_craft_above_top_speed_slows_unless_it_holds_overspeed():
    bench = Bench()
    bench.a.speed = 15
    assert [bench.plan()["speed_after"] for _ in range(3)] == [12, 9, 8]
    bench.a.speed = 10
    assert bench.plan("overspeed")["speed_after"] == 10


@pytest.mark.parametrize(
    ("column", "row", "facing", "tailing"),
    [(20, 16, EAST, True), (21, 16, EAST, False), (14, 16, WEST, False), (11, 19, 1, False)],
)
def test_gh6_tailing_needs_both_arcs_within_ten_hexes(column, row, facing, tailing):
    bench = Bench()
    place(bench.b, column, row, facing)
    assert (bench.table.quarry_of(bench.a) is bench.b) == tailing


def test_gh6_a_tailer_moves_after_its_quarry_despite_the_initiative():
    bench = Bench()
    bench.round(Plan(), Plan(), "FFFF", "FFFF", dice=[6, 1])
    assert [event["ship"] for event in bench.events("move")] == ["b1", "a1"]


def test_gh6_a_tailer_hits_more_easily_unless_its_quarry_rolls():
    bench = Bench()
    plain = bench.number()
    bench.game.find_tails()
    assert bench.number() == plain - 2
    order(bench.b, "roll")
    assert bench.number() == plain


def test_gh7_the_number_grows_with_range_and_relative_speed():
    bench = Bench()
    assert bench.number() == 10 + 2
    place(bench.b, 15, 16)
    assert bench.number() == 10 + 5
    place(bench.b, 15, 16, WEST)
    assert bench.number() == 10 + 5 + 2


@pytest.mark.parametrize(
    ("dice", "hit"),
    [
        ([4, 2, 2, 2, 2], True),
        ([4, 2, 2, 2, 1], False),
        ([1, 6, 6, 6, 6], False),
        ([5, 1, 1, 1, 1], True),
    ],
)
def test_gh7_gunnery_must_meet_the_number_but_the_first_die_is_wild(dice, hit):
    assert Bench().attack(dice + [1, 1] * hit)["hit"] is hit


def test_gh7_any_six_on_the_evasion_dice_dodges_a_hit():
    bench = Bench()
    order(bench.b, "jink")
    assert bench.attack([*HIT, 2, 6])["hit"] is False
    assert bench.attack([*HIT, 5, 5, 1, 1])["hit"] is True


@pytest.mark.parametrize(("speed", "evasion"), [(0, 0), (6, 0), (7, 1), (8, 1), (9, 2), (17, 6)])
def test_gh7_speed_gives_evasion(speed, evasion):
    bench = Bench()
    bench.b.speed = speed
    assert len(bench.attack([*HIT, *[1] * evasion, 1, 2])["dodge"]) == evasion


@pytest.mark.parametrize(
    ("arc", "column", "row", "fires"),
    [
        ("front", 20, 16, True),
        ("front", 21, 16, False),
        ("front", 15, 18, False),
        ("wide", 15, 18, True),
        ("wide", 12, 16, False),
        ("turret", 12, 16, True),
    ],
)
def test_gh7_a_gun_reaches_six_hexes_within_its_arc(arc, column, row, fires):
    bench = Bench(ship(weapon(arc=arc), gunner=pilot()))
    order(bench.a, "aimed_fire")
    place(bench.b, column, row)
    bench.move("FFFF", *["b1"] * fires, dice=[1] * 5 * fires)
    assert len(bench.events("attack")) == fires


def test_gh7_the_gunner_fires_turrets_and_the_better_shot_fires_the_rest():
    bench = Bench(ship(weapon(), weapon(arc="turret"), gunner=pilot("trainee")))
    assert bench.attack([1] * 5, arm=0)["seat"] == "pilot"
    assert bench.attack([1] * 3, arm=1)["seat"] == "gunner"


def test_gh7_the_damage_chart():
    rolls = [(1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (2, 6), (3, 6), (4, 6), (5, 6)]
    results = [Bench(b=ship(weapon(power=3))).hurt(*dice)["result"] for dice in rolls]
    chart = ["harmless", "body", "body", "engine", "gun", "shields", "steering", "sk1", "destroyed"]
    assert results == chart


def test_gh7_a_double_is_read_on_the_chart_like_any_other_total():
    assert [Bench().hurt(die, die)["result"] for die in (1, 4)] == ["harmless", "gun"]


def test_gh7_each_system_hit_has_its_effect():
    gun, shields, steering, sk1 = (Bench() for _ in range(4))
    gun.hurt(3, 5)
    assert gun.number() == Bench().number() + 2
    shields.hurt(4, 5)
    assert shields.hurt(1, 2)["total"] == 4
    steering.hurt(4, 6)
    assert steering.a.helm().turn == Bench().a.helm().turn + 1
    sk1.hurt(5, 6)
    assert sk1.plan("jink", dice=[6] * 4)
    assert sk1.attack([1] * 4)["total"] == 4


def test_gh7_the_last_body_box_destroys_a_craft():
    bench = Bench(ship(body=2))
    bench.hurt(2, 4)
    assert bench.log.fates() == {}
    bench.hurt(3, 5)
    assert bench.log.killers() == ["b1"]


def test_gh8_a_cobra_reaches_ten_hexes_and_runs_out():
    bench = Bench(ship(weapon(), weapon(kind="cobra", shots=1)))
    order(bench.a, "aimed_fire")
    place(bench.b, 24, 16)
    bench.move("FFFF", "b1", dice=[1] * 5)
    place(bench.b, 28, 16)
    bench.move("FFFF")
    assert [(e["weapon_kind"], e["range"]) for e in bench.events("attack")] == [("cobra", 10)]


@pytest.mark.parametrize(("speed", "drops"), [(0, True), (1, False)])
def test_gh8_an_ordinary_bomb_attacks_only_a_craft_at_rest(speed, drops):
    bench = Bench(ship(weapon(), weapon(kind="bomb")))
    order(bench.a, "aimed_fire")
    bench.b.speed = speed
    bench.move("FFFF", *["b1"] * drops, dice=[2] * 4 * drops)
    assert [event["total"] for event in bench.events("damage")] == [6] * drops


def test_gh9_turbo_loses_three_a_hit_until_it_is_no_faster_than_top_speed():
    bench = Bench()
    assert [bench.hurt(3, 4)["turbo_speed"] for _ in range(3)] == [14, 11, 0]
    with pytest.raises(IllegalAnswer, match="no working turbo"):
        bench.plan("turbo")


@pytest.mark.parametrize(("dice", "turbo"), [((3, 4), 17), ((3, 3), 14), ((1, 2), 11)])
def test_gh10_damage_control_can_mend_or_worsen(dice, turbo):
    bench = Bench()
    bench.hurt(3, 4)
    bench.plan("damage_control", dice=[*STEADY, *dice], answers=["engine"])
    assert bench.last("repair")["turbo_speed"] == turbo


def test_gh11_a_kill_scores_the_price_of_ship_and_crew():
    bench = Bench(b=fleet(ship(flown_by=pilot("hotshot")), ship()), vp_b=1)
    assert on_vp(bench.table, "GH11", "Time").winner == "b"
    bench.attack([*HIT, 6, 6])
    assert bench.table.vp() == {"a": bench.b.points / 25, "b": 1}
    assert bench.b.points > bench.table.craft["b2"].points


def test_gh11_leaving_the_map_concedes_half():
    bench = Bench()
    place(bench.a, 1, 16, WEST)
    bench.move("FFFF")
    assert bench.last("escaped")["vp"] == bench.a.points / 50
    assert bench.last("move")["path"][-1] == [-1, 16, WEST]


@pytest.mark.parametrize("action", ["turbo", "over_accelerate", "overspeed"])
def test_gh11_the_ship_that_must_escape_is_laden(action):
    with pytest.raises(IllegalAnswer, match="laden"):
        Bench(scenario="shuttle").plan(action)
    assert Bench(scenario="shuttle", defender="b").plan(action)["actions"] == [action]


@pytest.mark.parametrize(
    ("skills", "level"),
    [((4, 9), 0), ((10, 11), 1), ((12, 13), 2), ((14, 15), 3), ((16, 20), 4)],
)
def test_gh12_gurps_skills_convert_by_bands(skills, level):
    for skill in skills:
        assert RULES.rank_of(pilot(crew_type="gurps", gurps_piloting=skill)) == RULES.ranks[level]


def test_gh12_a_character_out_of_hit_points_loses_another_die():
    bench = Bench(ship(flown_by=pilot(crew_type="gurps", hit_points=4)))
    bench.hurt(5, 6, 4)
    assert bench.attack([1] * 3)["total"] == 3


@pytest.mark.parametrize(
    ("craft", "cause"),
    [
        (ship(speed=9, turbo=9), "turbo speed of 9 must be above its top speed of 9"),
        (ship(weapon(arc="turret")), "turret, which needs a gunner’s seat"),
        (ship(traits=("volatile_fuel",), body=2), "needs a body of 3 or more"),
        (ship(weapon(kind="cobra")), "must have a gun as well"),
        (ship(weapon(), weapon(kind="boa"), weapon(kind="boa")), "4 Boas; the limit is 2"),
        (
            Ship(design=ship().design, crew={"pilot": pilot(), "gunner": pilot()}),
            "no gunner’s seat",
        ),
    ],
)
def test_gh13_an_illegal_design_is_told_why(craft, cause):
    assert cause in " ".join(ship_problems(RULES, craft))
