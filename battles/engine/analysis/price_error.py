"""Price error: the extra points that would even up a pairing at equal points.

It is the pairing's log odds of winning, over the log odds that more points buy at that size. Luck
shrinks both alike, so a game cannot improve it by becoming a coin toss, as it can a share of wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import copysign, expm1, log, sqrt
from statistics import fmean

from battles.engine.analysis.bouts import Bout, Mapper, Stream, score_bout, total_score
from battles.engine.analysis.fairness import Pairing
from battles.engine.analysis.scores import Score
from battles.engine.analysis.yard import Draw, Kind, points_of
from battles.engine.core.ruleset import RuleSet

FAIR_ERROR = 0.15
TARGET = 0.85
"""The share of pairings that should be within `FAIR_ERROR`."""
MORE_POINTS = 1.25
LEAST_SLOPE = 0.1
"""Where points seem to buy less than this, errors are huge, but finite and of the right sign."""


def log_odds(score: Score) -> float:
    """Half a win and half a loss are added, so that a clean sweep is finite."""
    return log((score.wins + 0.5) / (score.losses + 0.5))


def log_odds_noise(score: Score) -> float:
    """The standard error of `log_odds`."""
    return sqrt(1 / (score.wins + 0.5) + 1 / (score.losses + 0.5))


def extra_points(lead: float) -> float:
    """From a log ratio of points: 0.2 if the rival needs 20% more, and -0.2 if the fleet does."""
    return copysign(expm1(abs(lead)), lead)


def price_error(score: Score, slope: float) -> float:
    """Above 0 for a fleet that is cheap, and below for one that is dear. See `measure_slope`."""
    return extra_points(log_odds(score) / slope)


def _edge(bout: Bout) -> float:
    return log(points_of(bout.rules, bout.rival) / points_of(bout.rules, bout.fleet))


def measure_slope(rules: RuleSet, seed: int, bouts: int, mapper: Mapper = map) -> float:
    """The log odds that points buy at the usual limit, for each unit of their logarithm."""
    draw = Draw(stream=Stream.SLOPE, kinds=(Kind.FULL_SIZE,), battles=2, ratio=MORE_POINTS)
    uneven = draw.bouts(rules, seed, range(bouts))
    return max(LEAST_SLOPE, -log_odds(total_score(uneven, mapper)) / fmean(map(_edge, uneven)))


@dataclass(frozen=True)
class PriceErrors:
    """Pairings at equal points, and what points buy at their size."""

    pairings: Sequence[Pairing]
    slope: float

    @property
    def within(self) -> int:
        """A pairing that never reaches a decision shows nothing, so it does not count."""
        scores = (pairing.score for pairing in self.pairings if pairing.score.decided)
        return sum(abs(price_error(score, self.slope)) <= FAIR_ERROR for score in scores)

    @property
    def share(self) -> float:
        return self.within / len(self.pairings)

    def _typical(self, values: Sequence[float]) -> float:
        return extra_points(sqrt(fmean(value**2 for value in values)) / self.slope)

    @property
    def typical(self) -> float:
        """The root mean square of the errors, as measured: `noise` is part of it."""
        return self._typical([log_odds(pairing.score) for pairing in self.pairings])

    @property
    def noise(self) -> float:
        """What `typical` would be with perfect prices, from so few battles a pairing."""
        return self._typical([log_odds_noise(pairing.score) for pairing in self.pairings])


def measure_price_errors(
    rules: RuleSet, seed: int, pairings: int, battles: int = 200, mapper: Mapper = map
) -> PriceErrors:
    """At the usual points limit, on fleets that the fit never saw."""
    draw = Draw(stream=Stream.PRICE_ERROR, kinds=(Kind.FULL_SIZE,), battles=battles)
    bouts = draw.bouts(rules, seed, range(pairings))
    fought = zip(bouts, mapper(score_bout, bouts), strict=True)
    return PriceErrors(
        [Pairing(Kind.FULL_SIZE, bout, score) for bout, score in fought],
        measure_slope(rules, seed, max(1, pairings * battles // 16), mapper),
    )
