"""Glicko-2 ratings, by the steps of Mark Glickman's published example."""

from collections.abc import Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple

TAU = 0.5
SCALE = 173.7178
TOLERANCE = 1e-6


class Rating(NamedTuple):
    value: float = 1500.0
    deviation: float = 350.0
    volatility: float = 0.06


def rate(player: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """The rating after one period of games: each an opponent, and a score of 1, ½ or 0."""
    phi = player.deviation / SCALE
    information = surprise = 0.0
    for opponent, score in games:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / SCALE / pi) ** 2)
        expected = 1 / (1 + exp(-weight * (player.value - opponent.value) / SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    volatility = _volatility(player.volatility, phi, 1 / information, surprise / information)
    phi = 1 / sqrt(1 / (phi**2 + volatility**2) + information)
    return Rating(player.value + SCALE * phi**2 * surprise, SCALE * phi, volatility)


def _volatility(before: float, phi: float, variance: float, delta: float) -> float:
    """Step 5: the root of `f`, by the Illinois method."""
    start, spread = log(before**2), phi**2 + variance

    def f(x: float) -> float:
        grown = exp(x)
        return grown * (delta**2 - spread - grown) / (2 * (spread + grown) ** 2) - (
            (x - start) / TAU**2
        )

    a = start
    if delta**2 > spread:
        b = log(delta**2 - spread)
    else:
        b = start - TAU
        while f(b) < 0:
            b -= TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return exp(a / 2)
