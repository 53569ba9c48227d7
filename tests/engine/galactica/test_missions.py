"""GH15 and GH16: each terrain and objective with scripted dice, and how they are flown."""

import pytest

from battles.engine.core.dice import Dice
from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.fleet import Doctrine
from battles.engine.core.matches.progress import Progress
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.sampling import random_mission
from battles.engine.core.play import fight, prepare, run
from battles.engine.galactica.actions import Plan
from battles.engine.galactica.commander import StandardCommander
from battles.engine.galactica.controls.prospects import prospects
from battles.engine.galactica.courses import trace
from battles.engine.galactica.decisions import PlanActions, PlotCourse
from battles.engine.galactica.gunnery import targets
from battles.engine.galactica.hexes import MAP, RANGE, WEST, column_and_row, disc, hex_at
from battles.engine.galactica.missions import KIT
from tests.engine.galactica import RULES
from tests.engine.matches.flights import at_random

from .bench import HIT, STEADY, Bench, fleet, order, place, ship, unarmed

A_FIRST = [6, 1]
"""An initiative roll that side a wins."""
AHEAD = m.Zone(key="ahead", x=14, y=16, radius=1)
"""A test craft of side a ends its first move here, and one of side b does not."""


def mission(*objectives, **parts):
    parts = {"zones": (AHEAD,), "attrition": 0 if objectives else 10, **parts}
    return m.Mission(game="galactica", name="Trial", objectives=objectives, **parts)


def goal(kind, side="a", **fields):
    return m.Objective(side=side, kind=kind, points=7, **fields)


def among(kind, a=None, speed=5):
    """Side a's craft is about to fly through the three hexes from column 12 to 14."""
    bench = Bench(a, mission=mission(terrain=(m.Terrain(kind=kind, x=13, y=16, radius=1),)))
    bench.a.speed = speed
    return bench


def straight_on(bench):
    return bench.round(Plan(), Plan(), "FFFF", "FFFF", dice=A_FIRST)


def scored(bench):
    return [(event["side"], event["points"]) for event in bench.events("objective")]


def test_gh15_each_hex_of_asteroids_is_a_die_and_each_1_ticks_the_body():
    bench = among("asteroid")
    bench.move("FFFFF", dice=[1, 2, 1])
    assert (bench.a.hits["body"], bench.last("terrain")["strikes"]) == (2, 2)


def test_gh15_a_slow_craft_threads_the_asteroids_without_a_roll():
    bench = among("asteroid", speed=4)
    bench.move("FFFF")
    assert bench.events("terrain") == []


def test_gh15_a_craft_that_is_wrecked_on_the_rocks_does_not_fire():
    bench = among("asteroid", ship(body=2))
    place(bench.b, 18, 16)
    order(bench.a, "aimed_fire")
    bench.move("FFFFF", dice=[1, 1, 1])
    assert (bench.last("destroyed")["cause"], bench.events("attack")) == ("asteroid", [])


@pytest.mark.parametrize(("dice", "results"), [([2], []), ([3, 3, 3, 3], ["engine"])])
def test_gh15_a_minefield_is_one_die_at_any_speed_and_then_3d6_less_shields(dice, results):
    bench = among("mines", speed=2)
    bench.move("FF", dice=dice)
    assert [event["result"] for event in bench.events("damage")] == results


@pytest.mark.parametrize(("column", "seen"), [(12, True), (13, False), (15, True)])
def test_gh15_a_craft_in_a_cloud_is_attacked_and_tailed_only_within_2_hexes(column, seen):
    bench = among("cloud")
    place(bench.b, column, 16)
    assert bool(targets(bench.a, bench.a.arms[0], [bench.b])) == seen
    assert (bench.table.quarry_of(bench.a) is bench.b) == seen


def test_gh15_a_craft_in_a_cloud_cannot_see_out_either():
    bench = among("cloud")
    place(bench.a, 13, 16)
    place(bench.b, 16, 16)
    assert targets(bench.a, bench.a.arms[0], [bench.b]) == []


def test_the_kit_measures_hexes_as_the_rules_do():
    middle = hex_at(20, 15)
    ranges = {each: KIT.distance(20 + 15j, complex(*column_and_row(each))) for each in MAP}
    assert ranges == {each: RANGE[each - middle] for each in MAP}
    assert disc(middle, 4) == {each for each, hexes in ranges.items() if hexes <= 4}


@pytest.mark.parametrize(("enemy_column", "scores"), [(12, [("a", 7)]), (11, [])])
def test_a_zone_is_held_by_the_only_side_in_it(enemy_column, scores):
    bench = Bench(mission=mission(goal(m.HOLD, m.BOTH, zone="ahead")))
    place(bench.b, enemy_column, 16)
    straight_on(bench)
    assert scored(bench) == scores


def test_destroying_a_marked_ship_can_win_at_once():
    hunt = mission(goal(m.DESTROY, ship=m.FLAGSHIP, decisive=True))
    bench = Bench(b=fleet(ship(), unarmed(ship())), mission=hunt)
    place(bench.b, 16, 16)
    plans = Plan(), Plan(), Plan(("aimed_fire",))
    outcome = bench.round(*plans, *["FFFF"] * 3, "b1", dice=[*A_FIRST, *STEADY, *HIT, 6, 6])
    assert (outcome.winner, scored(bench)) == ("a", [("a", 7)])


def test_a_protected_ship_scores_when_time_runs_out():
    bench = Bench(mission=mission(goal(m.PROTECT, "b", ship=m.FLAGSHIP), rounds=1))
    assert (straight_on(bench).winner, scored(bench)) == ("b", [("b", 7)])


@pytest.mark.parametrize(("edge", "winner"), [("east", "a"), ("north", "b")])
def test_only_the_named_edge_of_a_small_map_is_a_way_out(edge, winner):
    bench = Bench(mission=mission(goal(m.EXIT, edge=edge), table="small"))
    place(bench.a, 30, 16)
    assert bench.round(Plan(), Plan(), "FFFF", dice=A_FIRST).winner == winner


def test_a_craft_that_reaches_its_zone_leaves_safely():
    bench = Bench(mission=mission(goal(m.REACH, zone="ahead")))
    assert straight_on(bench).winner == "a"
    assert bench.log.fates() == {"a1": "escaped"}


@pytest.mark.parametrize(("start", "scores"), [(10, [("a", 7)]), (12, [])])
def test_a_scan_needs_a_move_to_end_in_the_zone(start, scores):
    bench = Bench(mission=mission(goal(m.SCAN, zone="ahead")))
    place(bench.a, start, 16)
    straight_on(bench)
    assert scored(bench) == scores


def test_cargo_makes_a_craft_laden_until_it_is_home():
    zones = (AHEAD, m.Zone(key="home", x=22, y=16, radius=1))
    bench = Bench(mission=mission(goal(m.RETRIEVE, zone="ahead", home="home"), zones=zones))
    laden = []
    for _ in range(4):
        straight_on(bench)
        laden.append(bench.a.laden)
    assert (laden, scored(bench)) == ([False, True, True, False], [("a", 7)])


def test_survival_scores_as_its_round_ends():
    bench = Bench(mission=mission(goal(m.SURVIVE, round=2)))
    straight_on(bench)
    assert scored(bench) == []
    straight_on(bench)
    assert scored(bench) == [("a", 7)]


def test_a_wave_arrives_in_its_zone_at_top_speed_as_its_round_begins():
    wave = m.Wave(side="b", round=2, percent=50, x=30, y=5, radius=2, heading=120)
    bench = Bench(b=fleet(ship(), ship()), mission=mission(waves=(wave,)))
    straight_on(bench)
    bench.log.round = 2
    bench.game.begin_round()
    assert [bench.last("deploy")[key] for key in ("ship", "at", "speed")] == ["b2", [30, 5, 2], 8]


@pytest.mark.parametrize("action", ["accelerate", "jink", "overturn"])
def test_an_anchored_craft_cannot_plan_to_fly(action):
    station = m.Group(key="post", side="a", ship=ship(), x=20, y=8, radius=1, anchored=True)
    bench = Bench(mission=mission(ships=(station,)))
    with pytest.raises(IllegalAnswer, match="anchored"):
        PlanActions("a", bench.table, bench.table.craft["a2"]).check(Plan((action,)))


@pytest.mark.parametrize("deployment", ["standard", "players"])
def test_the_largest_fleet_starts_inside_its_zone(deployment):
    start = m.Start(x=20, y=9, radius=2, heading=60)
    crowded = mission(a=m.Force(start=start), rounds=1)
    options = {"deployment": deployment}
    setup = prepare(RULES, fleet(*[ship()] * 50), fleet(), None, options, mission=crowded)
    starts = [e["at"] for e in fight(setup, 1).events if e["type"] == "deploy" and e["ship"] < "b"]
    assert len(starts) == 50
    assert all(KIT.covers(start, complex(x, y)) and facing == 1 for x, y, facing in starts)


@pytest.mark.parametrize("kind", ["asteroid", "mines"])
def test_the_commander_turns_away_from_a_hazard_on_its_way_to_the_enemy(kind):
    bench = Bench(mission=mission(terrain=(m.Terrain(kind=kind, x=17, y=16, radius=1),)))
    bench.a.speed, bench.table.round = 8, 1
    place(bench.b, 30, 16, WEST)
    steps = StandardCommander(Doctrine()).answer(
        PlotCourse("a", bench.table, bench.a, bench.a.helm())
    )
    assert bench.table.space.clear >= {bench.a.hex + each for each in trace(steps, 0).trail}


def test_the_commander_finds_the_gap_in_a_wall_of_mines():
    wall = tuple(m.Terrain(kind="mines", x=20, y=y, radius=3) for y in (2, 8, 14, 20))
    zones = (m.Zone(key="beyond", x=32, y=10, radius=2),)
    errand = mission(goal(m.REACH, zone="beyond"), zones=zones, terrain=wall)
    flier = fleet(unarmed(ship()))
    events = run(prepare(RULES, flier, flier, mission=errand), 1, record=True).events
    own = [event["type"] for event in events if event.get("ship") == "a1"]
    assert ("objective" in own, "terrain" in own) == (True, False)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("asteroid", "3 hexes of asteroids, 42% to be struck"),
        ("mines", "a minefield, 67% to take 3d6"),
    ],
)
def test_a_player_is_warned_of_a_course_through_harm(kind, words):
    bench = among(kind)
    assert words in next(prospects(bench.table, bench.a, trace("FFFFF", 0)))
    assert not any("Danger" in note for note in prospects(bench.table, bench.a, trace("LFFFFF", 0)))


@pytest.mark.parametrize(
    ("edge", "words"), [("east", "counts towards"), ("west", "counts as lost")]
)
def test_a_player_is_told_what_leaving_the_map_would_mean(edge, words):
    bench = Bench(mission=mission(goal(m.EXIT, edge=edge)))
    place(bench.a, 42, 16)
    assert words in next(prospects(bench.table, bench.a, trace("FFFF", 0)))


@pytest.mark.parametrize("seed", range(4))
def test_a_person_can_be_asked_every_question_of_a_random_mission(seed):
    drawn, play, asked = random_mission(RULES, Dice(seed)), at_random(seed), set()
    setup = prepare(
        RULES, *[fleet(ship(), ship())] * 2, None, {"deployment": "players"}, None, drawn
    )

    def answerer(number, question):
        asked.add(question.kind)
        assert all(question.notes())
        if question.kind in ("deploy", "plan", "course"):
            assert not question.preview(question.first_draft()).fault
            assert not any(question.fault(question.read(p.draft)) for p in question.presets())
        commander = StandardCommander(Doctrine())
        assert RULES.controls.reason(commander, question, commander.answer(question.decision))
        return play(number, question)

    assert Progress(setup, seed, {}, answerer).over
    assert asked >= {"deploy", "plan", "course"}
