"""How near the formula comes to measured prices, on fleets that no fit has seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import expm1, log, sqrt
from statistics import fmean

from battles.engine.analysis.bouts import Stream
from battles.engine.analysis.designed import designed_fleet
from battles.engine.analysis.measuring import FAIR_ERROR, Measurement
from battles.engine.analysis.scores import FIRST_SLOPE, Z95
from battles.engine.analysis.yard import Yard
from battles.engine.core.fleet import Fleet
from battles.engine.core.ruleset import RuleSet

MARGINS = (0.10, FAIR_ERROR)
YARD = 2000


class Kind(StrEnum):
    RANDOM = "evenly random fleets"
    DESIGNED = "fleets of the kind that people design"


def unseen_fleets(rules: RuleSet, seed: int, kind: Kind, count: int, points: int) -> list[Fleet]:
    """Draw fleets with dice that no fit uses."""
    dice = Stream.FAIRNESS.dice(seed, list(Kind).index(kind))
    if kind is Kind.DESIGNED:
        return [designed_fleet(rules, dice, points) for _ in range(count)]
    yard = Yard(rules, dice, YARD)
    return [yard.rival(dice, points) for _ in range(count)]


def precision_of(battles: int) -> float:
    """Estimate how exactly so many battles give a price."""
    return 2 * Z95 / (FIRST_SLOPE * sqrt(battles))


@dataclass(frozen=True)
class Trial:
    fleet: Fleet
    measured: Measurement

    @property
    def gap(self) -> float:
        """Give the logarithm of the measured price over the formula's."""
        return log(self.measured.measured_points / self.measured.points)

    def within(self, margin: float) -> bool:
        """Tell whether neither price is more than this share above the other.

        A fleet that seldom reaches a decision shows nothing, so it does not count.
        """
        low, high = sorted((self.measured.points, self.measured.measured_points))
        return self.measured.verdict != "unclear" and high / low <= 1 + margin


def _root_mean_square(gaps: Iterable[float]) -> float:
    return expm1(sqrt(fmean(gap**2 for gap in gaps)))


def typical_error(trials: Sequence[Trial]) -> float:
    """Give the root mean square of the errors as measured, of which sampling is a part."""
    return _root_mean_square(trial.gap for trial in trials)


def sampling_error(trials: Sequence[Trial]) -> float:
    """Give the typical error that perfect prices would show, from so few battles."""
    intervals = (trial.measured.interval for trial in trials)
    return _root_mean_square(log(high / low) / (2 * Z95) for low, high in intervals)
