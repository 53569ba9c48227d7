from dataclasses import replace

import msgspec
import pytest

from battles.engine.analysis.forecast import Forecast, Trials, Wins, fight_trials, forecast
from battles.engine.analysis.scores import Score, wilson
from battles.engine.core.dice import MAX_SEED
from battles.engine.core.errors import BadInput
from battles.engine.core.play import fight
from tests.engine.analysis.toy import Toy, fleet, ship

TRIALS = Trials(
    rules=Toy(), a=fleet(ship(), ship(), ship()), b=fleet(ship(8, 3)), seeds=range(40, 160)
)


def test_wilsons_interval_matches_worked_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == (0, pytest.approx(0.1611, abs=1e-4))
    assert wilson(20, 20) == (pytest.approx(0.8389, abs=1e-4), 1)
    assert wilson(0, 0) == (0, 1)


def test_a_score_is_a_share_of_the_decided_battles():
    assert (Score(2, 1, 5) + Score(1, 0, 1)).share == 0.75


def test_trial_i_is_the_battle_with_seed_plus_i():
    reports = [fight(TRIALS.setup(), seed) for seed in TRIALS.seeds]
    winners = [report.outcome.winner for report in reports]
    result = forecast(TRIALS)
    assert result.summary() == {
        "trials": 120,
        "a": winners.count("a"),
        "b": winners.count("b"),
        "draws": winners.count(None),
        "interval": list(wilson(winners.count("a"), 120)),
    }
    records = [report.ships[0] for report in reports]
    assert result.kills["a1"] == sum(record.kills for record in records)
    alive = sum(record.fate != "destroyed" for record in records)
    assert result.survival("a1") == pytest.approx(alive / 120)


@pytest.mark.parametrize("size", [1, 7, 500])
def test_the_result_does_not_depend_on_how_trials_are_split_or_ordered(size):
    parts = [fight_trials(part) for part in TRIALS.split(size)]
    merged = sum(reversed(parts), Forecast())
    assert msgspec.json.encode(merged) == msgspec.json.encode(forecast(TRIALS))


def test_draws_are_counted_so_that_nothing_vanishes():
    fortress = fleet(*[ship(8, 1, ("plated",))] * 6)
    result = forecast(replace(TRIALS, a=fortress, b=fortress, seeds=range(5)))
    assert (result.trials, result.draws, result.typical_win("a")) == (5, 5, None)
    assert result.biggest_upset is None


def test_the_typical_win_is_the_median_and_the_upset_is_the_underdogs_widest():
    margins = [("a", 10, 2, 1), ("a", 30, 3, 2), ("a", 90, 2, 3), ("b", 5, 2, 4), ("b", 40, 1, 5)]
    result = Forecast(margins=tuple(Wins(*each) for each in margins))
    assert (result.typical_win("a"), result.typical_win("b")) == (2, 4)
    assert (result.underdog, result.biggest_upset) == ("b", 5)


def test_the_example_seeds_replay_as_promised():
    result = forecast(TRIALS)
    seeds = result.typical_win("a"), result.typical_win("b"), result.biggest_upset
    winners = [fight(TRIALS.setup(), seed).outcome.winner for seed in seeds]
    assert winners == ["a", "b", result.underdog]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seeds": range(0)}, "at least one"),
        ({"seeds": range(MAX_SEED, MAX_SEED + 2)}, "seed"),
        ({"commanders": ("standard", "genius")}, "genius"),
        ({"b": fleet()}, "no ships"),
    ],
)
def test_a_forecast_that_cannot_be_fought_is_refused(change, cause):
    with pytest.raises(BadInput, match=cause):
        forecast(replace(TRIALS, **change))
