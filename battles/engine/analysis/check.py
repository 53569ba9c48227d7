"""The balance check: is one design cheap, fair or dear?

A squadron of the design meets random fleets at its own price, and at prices above and below. That
shows what points buy at its size, and so its price error and the price at which it breaks even.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp, log, log1p, sqrt, tanh

from battles.engine.analysis.bouts import Stream, total_score
from battles.engine.analysis.price_error import FAIR_ERROR, LEAST_SLOPE, extra_points
from battles.engine.analysis.scores import FIRST_SLOPE, Z95, Score
from battles.engine.analysis.yard import Yard, allowed, points_of
from battles.engine.core.errors import BadInput
from battles.engine.core.fields import defaults
from battles.engine.core.fleet import NO_FACTION, Design, Fleet, Pilot, Ship
from battles.engine.core.legality import ship_problems
from battles.engine.core.ruleset import RuleSet

LADDER = (1.0, 0.8, 1.0, 1.25, 1.0, 0.6, 1.0, 1.65)
"""The field's points over the squadron's, in each part of a check."""
BOUTS = 60
YARD = 600
FAIR = (0.4, 0.6)
LARGEST_SQUADRON = 8
REACH = 3.0
"""No price is suggested beyond this factor of the present one: the ladder cannot see so far."""
FEWEST_DECIDED = 20


def crewed(rules: RuleSet, design: Design, skill: str | None = None) -> Ship:
    """Put a plain recruit in each seat of the design."""
    recruit = Pilot(
        name="Recruit", skill=skill or rules.default_rank, stats=defaults(rules.crew_fields)
    )
    return Ship(design=design, crew=dict.fromkeys(rules.seats_of(design), recruit))


def squadron(rules: RuleSet, design: Design) -> Fleet:
    """As many of the design as come nearest to a usual game. `BadInput` if it cannot be fielded."""
    ship = crewed(rules, design)
    if problems := list(ship_problems(rules, ship)):
        raise BadInput(*problems)
    wanted = round(rules.usual_points / rules.bill(ship, NO_FACTION).points)
    for size in range(min(max(wanted, 2), LARGEST_SQUADRON), 0, -1):
        fleet = Fleet(game=rules.key, name=design.name, ships=(ship,) * size)
        if allowed(rules, fleet):
            return fleet
    raise BadInput(*rules.fleet_problems(fleet))


def fight_rung(rules: RuleSet, design: Design, seed: int, rung: int, bouts: int = BOUTS) -> Score:
    fleet, dice = squadron(rules, design), Stream.CHECK.dice(seed, rung)
    points = round(points_of(rules, fleet) * LADDER[rung])
    try:
        field = Yard(rules, dice, YARD).field(dice, fleet, points, bouts)
    except BadInput:
        # Below the cheapest designs there may be no fleet to meet. The other rungs will do.
        if LADDER[rung] == 1:
            raise
        return Score()
    return total_score(field)


@dataclass(frozen=True)
class Finding:
    price: int
    ships: int
    rungs: tuple[tuple[float, Score], ...]
    """The squadron's score at each ratio of the field's points to its own, lowest first."""
    suggested: int
    suggested_range: tuple[int, int]
    beyond_reach: bool
    band: tuple[float, float] = FAIR
    """The shares of wins at equal points that a fair price error comes to, at this size."""
    fair_error = FAIR_ERROR

    @property
    def score(self) -> Score:
        """Give the score of the battles that were fought at equal points."""
        return dict(self.rungs)[1.0]

    @cached_property
    def _line(self) -> "_Line":
        return _break_even(self.rungs)

    @property
    def error(self) -> float:
        """Its price error: above 0 if it is cheap. It goes no further than the check can see."""
        return extra_points(_in_reach(self._line.gap))

    @property
    def error_range(self) -> tuple[float, float]:
        low, high = self._line.interval
        return extra_points(_in_reach(low)), extra_points(_in_reach(high))

    @property
    def verdict(self) -> str:
        if self.score.decided < FEWEST_DECIDED:
            return "unclear"
        return "fair" if abs(self.error) <= FAIR_ERROR else "cheap" if self.error > 0 else "dear"

    @property
    def borderline(self) -> bool:
        low, high = self.error_range
        return any(low < edge < high for edge in (-FAIR_ERROR, FAIR_ERROR))


@dataclass(frozen=True)
class _Line:
    """The log odds of a win, against the log of the ratio of points."""

    slope: float
    gap: float
    """The log of the ratio at which half the battles are won."""
    interval: tuple[float, float]


def _in_reach(gap: float) -> float:
    return min(max(gap, -log(REACH)), log(REACH))


def _break_even(rungs: Iterable[tuple[float, Score]]) -> _Line:
    """Newton's method on a logistic line. It has two unknowns, so the site need not load numpy."""
    points = [(-log(ratio), score) for ratio, score in rungs]
    lead, slope = 0.0, FIRST_SLOPE
    for _ in range(40):
        # A weak pull keeps the line finite for a design that always wins, or always loses.
        h00, h01, h11 = 0.02, 0.0, 0.25
        g0, g1 = -h00 * lead, -h11 * (slope - FIRST_SLOPE)
        for edge, score in points:
            chance = (1 + tanh((lead + slope * edge) / 2)) / 2
            miss, weight = (
                score.wins - score.decided * chance,
                score.decided * chance * (1 - chance),
            )
            g0, g1 = g0 + miss, g1 + miss * edge
            h00, h01, h11 = h00 + weight, h01 + weight * edge, h11 + weight * edge**2
        determinant = h00 * h11 - h01**2
        steps = (h11 * g0 - h01 * g1) / determinant, (h00 * g1 - h01 * g0) / determinant
        damping = max(1.0, *map(abs, steps))
        lead, slope = lead + steps[0] / damping, slope + steps[1] / damping
    slope = max(slope, LEAST_SLOPE)
    gap = lead / slope
    doubt = Z95 * sqrt((h11 + 2 * h01 * gap + h00 * gap**2) / determinant) / slope
    return _Line(slope, gap, (gap - doubt, gap + doubt))


def judge(price: int, ships: int, scores: Sequence[Score]) -> Finding:
    """Reach a finding from one score for each step of the `LADDER`."""
    totals = dict.fromkeys(sorted(LADDER), Score())
    for ratio, score in zip(LADDER, scores, strict=True):
        totals[ratio] += score
    line = _break_even(totals.items())
    leeway = tanh(line.slope * log1p(FAIR_ERROR) / 2) / 2

    def priced(at: float) -> int:
        return max(1, round(price * exp(_in_reach(at))))

    return Finding(
        price=price,
        ships=ships,
        rungs=tuple(totals.items()),
        suggested=priced(line.gap),
        suggested_range=(priced(line.interval[0]), priced(line.interval[1])),
        beyond_reach=abs(line.gap) > log(REACH),
        band=(0.5 - leeway, 0.5 + leeway),
    )
