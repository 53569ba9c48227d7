"""The balance check: is a fleet, or a squadron of one design, cheap, fair or dear?"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from battles.engine.analysis.break_even import Result
from battles.engine.analysis.measuring import FAIR_ERROR, REACH, Measurement, read_results
from battles.engine.analysis.scores import Score
from battles.engine.analysis.yard import allowed, level
from battles.engine.core.errors import BadInput
from battles.engine.core.fields import defaults
from battles.engine.core.fleet import NO_FACTION, Design, Faction, Fleet, Pilot, Ship
from battles.engine.core.legality import ship_problems
from battles.engine.core.ruleset import RuleSet

LARGEST_SQUADRON = 8
RUNGS_TO_EQUAL = 10
"""A finding's table gathers the rivals into steps of a tenth of the fleet's points."""


def crewed(rules: RuleSet, design: Design, skill: str | None = None) -> Ship:
    """Put a plain recruit in each seat of the design."""
    recruit = Pilot(
        name="Recruit", skill=skill or rules.default_rank, stats=defaults(rules.crew_fields)
    )
    return Ship(design=design, crew=dict.fromkeys(rules.seats_of(design), recruit))


def squadron(rules: RuleSet, ship: Ship, faction: Faction = NO_FACTION) -> Fleet:
    """As many of the ship as come nearest to a usual game. `BadInput` if it cannot be fielded."""
    if problems := list(ship_problems(rules, ship, faction)):
        raise BadInput(*problems)
    # The size ignores any adjustment, so that adjusting a price needs no new battles.
    unadjusted = replace(ship, design=replace(ship.design, adjust=0))
    wanted = round(rules.usual_points / rules.points(unadjusted, faction))
    for size in range(min(max(wanted, 2), LARGEST_SQUADRON), 0, -1):
        fleet = Fleet(game=rules.key, name=ship.design.name, faction=faction, ships=(ship,) * size)
        if allowed(rules, fleet):
            return fleet
    raise BadInput(*rules.fleet_problems(fleet))


@dataclass(frozen=True)
class Finding:
    """A measurement with its evidence. A squadron's prices are also given for each of its ships."""

    points: int
    formula: int
    """This is the price before any adjustment. `unplayed` of it is for plain-text rules."""
    unplayed: int
    results: Sequence[Result]
    copies: int = 1
    fair_error = FAIR_ERROR

    @cached_property
    def measurement(self) -> Measurement:
        return read_results(self.formula, self.unplayed, self.results).at(self.points)

    @property
    def verdict(self) -> str:
        return self.measurement.verdict

    @property
    def price(self) -> int:
        return self._each(self.points)

    @property
    def suggested(self) -> int:
        return self._each(self.measurement.measured_points)

    @property
    def suggested_range(self) -> tuple[int, int]:
        low, high = self.measurement.interval
        return self._each(low), self._each(high)

    def _each(self, points: int) -> int:
        return max(1, round(points / self.copies))

    @property
    def beyond_reach(self) -> bool:
        played = self.formula - self.unplayed
        measured = self.measurement.measured_points - self.unplayed
        return not round(played / REACH) < measured < round(played * REACH)

    @property
    def error(self) -> float:
        """Give the share of extra points that evens it up: its rivals' if above 0, else its own."""
        return self._extra(self.measurement.measured_points)

    @property
    def error_range(self) -> tuple[float, float]:
        low, high = self.measurement.interval
        return self._extra(low), self._extra(high)

    def _extra(self, measured: int) -> float:
        return measured / self.points - 1 if measured > self.points else 1 - self.points / measured

    @property
    def borderline(self) -> bool:
        low, high = self.error_range
        return any(low < edge < high for edge in (-FAIR_ERROR, FAIR_ERROR))

    @property
    def score(self) -> Score:
        """Give the score of the battles that were fought at equal points."""
        equal = (each.score for each in self.results if level(each.points, self.points))
        return sum(equal, Score())

    @property
    def rungs(self) -> list[tuple[float, Score]]:
        """Give the score at each ratio of the rivals' points to its own, lowest first."""
        totals: dict[float, Score] = defaultdict(Score)
        for each in self.results:
            totals[round(RUNGS_TO_EQUAL * each.points / self.points) / RUNGS_TO_EQUAL] += each.score
        return sorted(totals.items())
