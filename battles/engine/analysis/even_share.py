"""The size of side b's fleet that would make a mission even, from battles at several sizes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from msgspec import Struct

from battles.engine.analysis.forecast import Forecast, Trials, fight_trials
from battles.engine.analysis.mission_forecast import sized
from battles.engine.analysis.scores import Score
from battles.engine.analysis.yard import price_of
from battles.engine.core.missions.mission import LEAST_SHARE, MOST_SHARE

SIZES = (0.3, 0.5, 0.75, 1, 1.4, 2, 3)
"""Side b's fleet is tried at each of these multiples of side a's points."""
SHARE_STEP = 5


class EvenShare(Struct, frozen=True):
    points: int
    share: int
    """This is the `share` to give side b, if side a's stays as it is."""


def score_of(found: Forecast) -> Score:
    """Give side a's results."""
    return Score(found.wins("a"), found.wins("b"), found.draws)


def fight_at_size(trials: Trials, points: int) -> tuple[int, Score]:
    """Fight with about so many points on side b. Return what its fleet cost, and side a's score.

    The fleet is sized from the whole stock one, as it would be if side b were given that share.
    """
    fleet = sized(trials.rules, trials.rules.stock.fleets[1], points)
    return price_of(trials.rules, fleet), score_of(fight_trials(replace(trials, b=fleet)))


def even_share(scores: Mapping[int, Score], now: int, points_a_percent: float) -> EvenShare | None:
    """Find where the advantage passes to side b, given side a's score against each cost of fleet.

    Luck may make it pass more than once, and then the place nearest to the cost `now` is taken.
    """
    leads = [(cost, scores[cost].log_odds) for cost in sorted(scores) if scores[cost].decided]
    crossings = [
        low * (high / low) ** (lead / (lead - next_lead))
        for (low, lead), (high, next_lead) in pairwise(leads)
        if lead >= 0 > next_lead
    ]
    if not crossings:
        return None
    points = min(crossings, key=lambda crossing: abs(crossing - now))
    share = SHARE_STEP * round(points / points_a_percent / SHARE_STEP)
    return EvenShare(round(points), share) if LEAST_SHARE <= share <= MOST_SHARE else None
