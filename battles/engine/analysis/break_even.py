"""The price of the field at which a fleet would win half its battles."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, takewhile
from math import log, sqrt, tanh

from msgspec import Struct

from battles.engine.analysis.scores import FIRST_SLOPE, Z95, Score

LEAST_SLOPE = 0.5
"""Where points seem to buy less than this, the answer is very unsure, but it stays finite."""
LOPSIDED = 2.0
"""A heat that is this far from even, in log odds, says little about where even lies."""
SAME_RIVAL = 1.1
"""Two battles against one rival tend to end alike, which multiplies the variance by about this."""


class Result(Struct, frozen=True):
    """A fleet's score against rivals that cost so many points on average."""

    points: float
    score: Score


class Results(Struct, frozen=True):
    """The results of numbered heats, which may come in any order."""

    by_number: dict[int, Result] = {}

    def __add__(self, other: "Results") -> "Results":
        return Results(self.by_number | other.by_number)

    def __contains__(self, number: int) -> bool:
        return number in self.by_number

    def run_from(self, first: int = 0) -> list[Result]:
        """List the results in order from this number, as far as the first that is missing."""
        return [self.by_number[n] for n in takewhile(self.__contains__, count(first))]


@dataclass(frozen=True)
class Line:
    """The log odds of a win fall in a line, as the logarithm of the rivals' points rises."""

    slope: float
    gap: float
    """This is the logarithm of the even price over the price that the line was drawn around."""
    doubt: float
    """The gap is within this much of the truth, 95 times in 100."""


def break_even(points: float, results: Sequence[Result]) -> Line:
    """Draw the line through all the results, and then again through those that are near even."""
    edges = [(log(points / result.points), result.score) for result in results]
    rough = _fit(edges)
    near = [each for each in edges if abs(rough.slope * (rough.gap + each[0])) < LOPSIDED]
    return _fit(near) if 2 * len(near) > len(edges) else rough


def _fit(edges: Sequence[tuple[float, Score]]) -> Line:
    """Fit a logistic line by Newton's method. With two unknowns, the site need not load numpy."""
    lead, slope = 0.0, FIRST_SLOPE
    for _ in range(40):
        # A weak pull keeps the line finite for a fleet that always wins, or always loses.
        h00, h01, h11 = 0.02, 0.0, 0.25
        g0, g1 = -h00 * lead, -h11 * (slope - FIRST_SLOPE)
        for edge, score in edges:
            chance = (1 + tanh((lead + slope * edge) / 2)) / 2
            miss = score.wins - score.decided * chance
            weight = score.decided * chance * (1 - chance)
            g0, g1 = g0 + miss, g1 + miss * edge
            h00, h01, h11 = h00 + weight, h01 + weight * edge, h11 + weight * edge**2
        determinant = h00 * h11 - h01**2
        steps = (h11 * g0 - h01 * g1) / determinant, (h00 * g1 - h01 * g0) / determinant
        damping = max(1.0, *map(abs, steps))
        lead, slope = lead + steps[0] / damping, slope + steps[1] / damping
        if max(map(abs, steps)) < 1e-9:
            break
    slope = max(slope, LEAST_SLOPE)
    gap = lead / slope
    variance = SAME_RIVAL * (h11 + 2 * h01 * gap + h00 * gap**2) / determinant
    return Line(slope, gap, Z95 * sqrt(variance) / slope)
