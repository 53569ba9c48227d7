"""Price error: the extra points that would even up a battle at equal points."""

from math import copysign, expm1, log

from battles.engine.analysis.scores import Score

FAIR_ERROR = 0.15
LEAST_SLOPE = 0.1
"""Where points seem to buy less than this, errors are huge, but finite and of the right sign."""


def log_odds(score: Score) -> float:
    """Half a win and half a loss are added, so that a clean sweep is finite."""
    return log((score.wins + 0.5) / (score.losses + 0.5))


def extra_points(lead: float) -> float:
    """From a log ratio of points: 0.2 if the rival needs 20% more, and -0.2 if the fleet does."""
    return copysign(expm1(abs(lead)), lead)
