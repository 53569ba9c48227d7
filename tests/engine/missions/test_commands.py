"""`--mission FILE`, and what a forecast says about a mission."""

import json

import pytest
from msgspec.structs import replace

from battles.engine.analysis.even_share import even_share, fight_at_size
from battles.engine.analysis.forecast import Trials, forecast
from battles.engine.analysis.mission_forecast import fleets_for, mission_forecast
from battles.engine.analysis.yard import price_of
from battles.engine.core.missions.mission import Force
from battles.engine.core.play import prepare
from battles.engine.registry import read_mission
from tests.engine.missions.test_files import EAGLES, RELAY
from tests.fleet.site.test_commands import run


@pytest.fixture
def relay(tmp_path):
    (path := tmp_path / "relay.json").write_text(json.dumps(RELAY))
    return path


def test_a_report_holds_its_mission_and_verifies_with_nothing_beside_it(relay, tmp_path):
    printed = run("battle", "--matchup", "eagles-aces-high", "--mission", relay, "--json").stdout
    assert json.loads(printed)["mission"] == RELAY
    relay.unlink()
    (report := tmp_path / "report.json").write_text(printed)
    assert run("verify", report).exit_code == 0


def test_stock_fleets_fly_a_mission_that_is_given_alone(relay):
    assert "Hold Relay: " in run("battle", "--mission", relay).stdout
    told = run("forecast", "--mission", relay, "--trials", 5, "--workers", 1).stdout
    assert "“Hold Relay” is scored by Blue in" in told


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--rules", 3), "cannot play “Hold the Relay”"),
        (("--scenario", "escort"), "not both"),
        (("--matchup", "dogfight-1"), "is a mission for eagles"),
    ],
)
def test_a_mission_that_cannot_be_played_is_refused(relay, words, cause):
    refusal = run("battle", "--mission", relay, *words)
    assert (refusal.exit_code != 0, cause in refusal.output) == (True, True)


def trials_of(mission, count):
    return Trials.of(prepare(EAGLES, *fleets_for(EAGLES, mission), mission=mission), range(count))


def test_a_forecast_names_an_objective_that_is_never_scored():
    mission = read_mission(RELAY | {"rounds": 1})
    found = mission_forecast(mission, forecast(trials_of(mission, 4)))
    assert (found.never_scored, found.rounds) == (("Hold Relay",), 1)


def test_a_side_that_is_far_too_weak_is_offered_more_points():
    mission = replace(read_mission(RELAY), rounds=5, b=Force(share=35))
    trials = trials_of(mission, 20)
    scores = dict(fight_at_size(trials, points) for points in (100, 300, 600))
    assert 60 <= even_share(scores, now=100, points_a_percent=3).share <= 160


def test_side_b_is_tried_with_the_fleet_that_it_would_have_at_that_share():
    mission = replace(read_mission(RELAY), rounds=1, b=Force(share=10))
    _, grown = fleets_for(EAGLES, replace(mission, b=Force(share=100)))
    cost, _ = fight_at_size(trials_of(mission, 1), price_of(EAGLES, grown))
    assert cost == price_of(EAGLES, grown)
