"""What a player is told about a mission's fleets, ships and objectives."""

import json

from battles.engine.analysis.forecast import Forecast
from battles.engine.analysis.mission_forecast import mission_forecast
from battles.engine.core.missions.words import victory_text
from battles.engine.core.story import told_apart
from battles.engine.registry import read_mission
from tests.engine.missions.test_files import RELAY
from tests.fleet.site.test_commands import run


def test_the_command_line_warns_of_fleets_that_are_not_of_the_missions_shares(tmp_path):
    (path := tmp_path / "relay.json").write_text(json.dumps(RELAY | {"b": {"share": 50}}))
    fought = run("battle", "--matchup", "eagles-aces-high", "--mission", path, "--json")
    assert "this mission gives side b" in fought.stderr
    assert json.loads(fought.stdout)["mission"]["b"] == {"share": 50}
    assert run("battle", "--mission", path).stderr == ""


def test_namesakes_whose_name_ends_in_a_number_are_not_given_two_numbers_in_a_row():
    called = told_apart([("a1", "a", "Centurion 5"), ("a2", "a", "Centurion 5")])
    assert list(called.values()) == ["Centurion 5.1", "Centurion 5.2"]


def test_an_objective_is_not_called_unscored_for_sharing_its_title_with_one_that_is():
    hold = RELAY["objectives"][0]
    mission = read_mission(RELAY | {"objectives": [hold | {"side": "a"}, hold | {"side": "b"}]})
    found = mission_forecast(mission, Forecast(scored={"a 0": 1}))
    assert list(found.lines(mission))[-2:] == [
        "“Hold Relay” is scored by Blue in 100% of battles.",
        "“Hold Relay” was never scored.",
    ]


def test_the_victory_text_says_that_outlasting_the_enemy_counts_as_surviving():
    survive = {"side": "a", "kind": "survive", "round": 8, "points": 5}
    told = (victory_text(read_mission(RELAY | more)) for more in ({"objectives": [survive]}, {}))
    assert ["also scores for surviving" in " ".join(lines) for lines in told] == [True, False]
