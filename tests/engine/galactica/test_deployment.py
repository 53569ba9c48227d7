"""GH5 and GH11: where craft start, by the standard set-up or by the players' choice."""

import pytest

from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.play import fight, prepare
from battles.engine.core.report import read_report
from battles.engine.galactica import VERSIONS
from battles.engine.galactica.hexes import EAST, WEST
from battles.engine.verify import first_difference
from tests.engine.galactica import RULES

from .bench import Bench, fleet, ship

PAIR = fleet(ship(), ship())
B_FIRST = [2, 5]


def starts(bench):
    return [(event["ship"], *event["at"], event["speed"]) for event in bench.events("deploy")]


def test_gh5_flights_line_up_about_the_middle_at_top_speed_and_run_in_by_two_dice():
    bench = Bench(b=PAIR)
    bench.deploy(dice=[1, 1, 3, 4])
    assert starts(bench) == [
        ("a1", 0, 16, EAST, 8),
        ("b1", 44, 16, WEST, 8),
        ("b2", 44, 18, WEST, 8),
    ]
    assert bench.last("run_in")["at"] == {"b1": [37, 16, WEST], "b2": [37, 18, WEST]}


def test_gh11_a_chase_starts_with_the_runner_at_rest_in_the_middle():
    bench = Bench(PAIR, scenario="shuttle", runner=2)
    bench.deploy()
    assert starts(bench) == [
        ("a2", 22, 16, WEST, 0),
        ("a1", 22, 18, EAST, 8),
        ("b1", 36, 16, WEST, 8),
    ]


def test_gh5_players_take_turns_to_pick_rows_starting_with_the_initiative():
    bench = Bench(PAIR, PAIR, deployment="players")
    bench.deploy(0, 32, 7, 7, dice=[*B_FIRST, 1, 1, 1, 1])
    placed = [start[:3] for start in starts(bench)]
    assert placed == [("b1", 44, 0), ("a1", 0, 32), ("b2", 44, 7), ("a2", 0, 7)]


def test_gh11_nobody_picks_the_runners_row():
    bench = Bench(b=PAIR, scenario="shuttle", defender="b", deployment="players")
    bench.deploy(3, 9, dice=B_FIRST)
    assert [start[:3] for start in starts(bench)] == [("b1", 22, 16), ("a1", 8, 3), ("b2", 22, 9)]


@pytest.mark.parametrize("row", [-1, 33, 4.0, True, "4", None])
def test_a_row_off_the_map_is_refused(row):
    with pytest.raises(IllegalAnswer, match="from 0 to 32"):
        Bench(deployment="players").deploy(row, dice=B_FIRST)


@pytest.mark.parametrize("rules", VERSIONS, ids=repr)
@pytest.mark.parametrize("scenario", ["dogfight", "shuttle"])
def test_a_battle_that_players_deploy_is_told_and_verifies(rules, scenario):
    setup = prepare(rules, PAIR, PAIR, scenario, {"deployment": "players"})
    report = read_report(fight(setup, 1, ("standard", "random")).to_json())
    assert (report.options["deployment"], first_difference(report)) == ("players", None)
    assert {ship for beat in rules.tell(report).beats for ship in beat.places} == {
        "a1",
        "a2",
        "b1",
        "b2",
    }


def test_a_chase_is_told_with_no_exit_edge():
    story = RULES.tell(fight(prepare(RULES, PAIR, PAIR, "shuttle"), 1))
    assert (story.board.features, "by any edge" in story.beats[0].text) == ((), True)
