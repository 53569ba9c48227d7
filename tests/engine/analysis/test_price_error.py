from math import log

import pytest

from battles.engine.analysis.fairness import Pairing, fair_share
from battles.engine.analysis.price_error import (
    PriceErrors,
    measure_price_errors,
    measure_slope,
    price_error,
)
from battles.engine.analysis.scores import Score
from battles.engine.analysis.yard import Kind, points_of
from tests.engine.analysis.toy import Toy


def score_of(worth, slope, battles=10_000):
    wins = round(battles / (1 + worth**-slope))
    return Score(wins, battles - wins)


def errors_of(scores, slope):
    return PriceErrors([Pairing(Kind.FULL_SIZE, None, score) for score in scores], slope)


def test_the_error_is_the_extra_points_that_the_weaker_side_needs():
    assert price_error(score_of(1.2, 5), 5) == pytest.approx(0.2, abs=0.001)
    assert price_error(score_of(1 / 1.2, 5), 5) == pytest.approx(-0.2, abs=0.001)
    assert 1 < price_error(Score(wins=200), 5) < 3


def test_more_luck_improves_the_share_of_wins_but_not_the_price_error():
    skilful, lucky = (
        errors_of([score_of(worth, slope) for worth in (1, 1.1, 1.3, 0.7)], slope)
        for slope in (8, 1)
    )
    assert (fair_share(skilful.pairings), fair_share(lucky.pairings)) == (0.25, 1)
    assert skilful.share == lucky.share == 0.5


def test_an_undecided_pairing_is_not_within_the_limit():
    assert errors_of([Score(draws=200), Score(100, 100)], 4).share == 0.5


def test_noise_is_what_perfect_prices_would_show():
    errors = errors_of([Score(55, 45), Score(45, 55)], 4)
    assert errors.noise == pytest.approx(errors.typical, rel=0.02)


def test_the_slope_is_what_more_points_buy():
    class RicherWinsFourInFive(Toy):
        def play(self, setup, dice, log):
            poorer, richer = sorted("ab", key=lambda side: points_of(self, setup.fleets[side]))
            log.end(richer if dice.chance(0.8) else poorer, "T1", "Over.")
            yield from ()

    slope = measure_slope(RicherWinsFourInFive(), 1, 500)
    assert slope == pytest.approx(log(4) / log(1.25), rel=0.12)


def test_errors_are_measured_at_equal_points_and_the_usual_limit():
    toy = Toy()
    errors = measure_price_errors(toy, 1, pairings=8, battles=40)
    for pairing in errors.pairings:
        ours, theirs = points_of(toy, pairing.bout.fleet), points_of(toy, pairing.bout.rival)
        assert ours == pytest.approx(toy.usual_points, rel=0.031)
        assert theirs == pytest.approx(ours, rel=0.031)
    assert errors.typical > errors.noise > 0
