"""Measuring a fleet: the price at which it wins half its battles against the field.

The field is random legal fleets, drawn with fixed dice. They are met in stages of a few short
heats. The first is at equal points. Each later one is a little above and below the price that the
earlier ones point to, so the battles end up near even, however wrong the formula was.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp, log, log1p
from statistics import geometric_mean, median
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.analysis.bouts import (
    Bout,
    Mapper,
    Stream,
    draw_seed,
    even_scenario,
    total_score,
)
from battles.engine.analysis.break_even import Line, Result, Results, break_even
from battles.engine.analysis.content import key_of, playing_content, unplayed_points
from battles.engine.analysis.scores import Score
from battles.engine.analysis.yard import Yard, price_of
from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import MAX_SHIPS, Fleet
from battles.engine.core.legality import appraise
from battles.engine.core.ruleset import RuleSet

FAIR_ERROR = 0.15
"""A fleet is fair if it plays within this share of its price."""
PRECISION = 0.03
HEATS_A_STAGE = 4
FEWEST_STAGES, MOST_STAGES = 2, 20
USUAL_BOUTS = 20
"""A heat at the usual limit has this many bouts of two battles. Larger fleets fight fewer."""
USUAL_SHIPS = 8
YARD = 150
REACH = 5.0
"""No price is given beyond this factor of the formula's."""
LONGEST_STEP = 1.5
"""A stage is fought within this factor of the prices that have been tried."""
STRADDLE = 0.5
"""A stage's heats lie this far on each side of even, in log odds, to show what points buy."""
FEWEST_DECIDED = 20


class Measurement(Struct, frozen=True):
    points: int
    """This is what the fleet costs."""
    measured_points: int
    """The fleet would win half its battles against a field of this price."""
    interval: tuple[int, int]
    battles: int
    decided: int

    def at(self, points: int) -> "Measurement":
        """Judge the same battles against another price, such as one that a campaign has pinned."""
        return replace(self, points=points)

    @property
    def error(self) -> float:
        """Give the share by which it plays above its price, which is negative for a dear fleet."""
        return self.measured_points / self.points - 1

    @property
    def line(self) -> float:
        """Give the measured price above which the fleet is too cheap."""
        return self.points * (1 + FAIR_ERROR)

    @property
    def verdict(self) -> str:
        if self.decided < FEWEST_DECIDED:
            return "unclear"
        if self.measured_points > self.line:
            return "cheap"
        return "dear" if self.points > self.measured_points * (1 + FAIR_ERROR) else "fair"

    @property
    def surcharge(self) -> int:
        """Give the whole percentage that makes it fair, if it is cheap beyond doubt, or else 0."""
        beyond_doubt = self.verdict == "cheap" and self.interval[0] > self.line
        return round(100 * self.error) if beyond_doubt else 0

    @property
    def clearly_under_the_line(self) -> bool:
        """Tell whether no number of further battles is likely to bring a surcharge."""
        return self.decided >= FEWEST_DECIDED and self.interval[1] < self.line


@dataclass(frozen=True)
class Heat:
    """A few bouts against the field at one price, which take about half a second."""

    measuring: "Measuring"
    number: int
    points: int

    @property
    def rules(self) -> RuleSet:
        return self.measuring.rules

    @property
    def fleet(self) -> Fleet:
        return self.measuring.content


def bouts_in_a_heat(rules: RuleSet, points: int, ships: int = 1) -> int:
    size = max(0.6, points / rules.usual_points, ships / USUAL_SHIPS)
    return max(1, round(USUAL_BOUTS / pow(size, 1.5)))


def fight_heat(heat: Heat) -> Result:
    rules, fleet = heat.rules, heat.fleet
    dice = Stream.CHECK.dice(heat.measuring.seed, heat.number)
    count = bouts_in_a_heat(rules, heat.points, len(fleet.ships))
    rivals = _rivals(Yard(rules, dice, YARD), dice, heat.points, count)
    score = total_score(
        Bout(rules, fleet, rival, even_scenario(rules, turn), draw_seed(dice))
        for turn, rival in enumerate(rivals, heat.number * count)
    )
    return Result(round(geometric_mean(price_of(rules, rival) for rival in rivals), 1), score)


def _rivals(yard: Yard, dice: Dice, points: float, count: int) -> list[Fleet]:
    """Draw rivals at this price, or as near to it as legal fleets are found."""
    rivals: list[Fleet] = []
    # Each failed draw is slow, so none is tried at a price that the yard's ships cannot make.
    points = min(max(points, yard.prices[0]), MAX_SHIPS * median(yard.prices))
    while len(rivals) < count:
        try:
            rivals.append(yard.rival(dice, points))
        except BadInput:
            points *= 1.1 if points < yard.rules.usual_points else 0.9
    return rivals


@dataclass(frozen=True)
class Measuring:
    """The measuring of one fleet. All its progress is a list of results, which the caller keeps.

    Fleets with one `content_key` have the same heats and results. Another `seed` draws another
    field, for a second opinion.
    """

    rules: RuleSet
    content: Fleet
    points: int
    """The fleet is judged at this price, which decides only how many heats are needed."""
    unplayed: int = 0
    seed: int = 0

    @classmethod
    def of(cls, rules: RuleSet, fleet: Fleet, points: int = 0, seed: int = 0) -> Self:
        points = points or price_of(rules, fleet)
        return cls(rules, playing_content(fleet), points, unplayed_points(fleet), seed)

    @cached_property
    def key(self) -> str:
        return key_of(self.rules, self.content, self.unplayed)

    @cached_property
    def formula(self) -> int:
        return price_of(self.rules, self.content)

    def heats(self, results: Sequence[Result], precision: float | None = None) -> list[Heat]:
        """List the whole of the stage that follows these results. At the end it is empty.

        The results are in the order of their heats, and those of an unfinished stage are ignored.
        Unless a `precision` is given, a fleet near the line fights on until its side is clear.
        """
        earlier = whole_stages(results)
        stages, line = len(earlier) // HEATS_A_STAGE, break_even(self.formula, earlier)
        is_precise = stages >= FEWEST_STAGES and line.doubt <= log1p(precision or PRECISION)
        if stages >= MOST_STAGES or (is_precise and (precision or self._is_clear(earlier))):
            return []
        prices = self._prices(line, earlier)
        return [
            Heat(self, number, max(1, round(prices[number % 2])))
            for number in range(len(earlier), len(earlier) + HEATS_A_STAGE)
        ]

    def pending(
        self, results: Results, first: int = 0, precision: float | None = None
    ) -> dict[int, Heat]:
        """Give the heats that are left of this stage, among results numbered from `first`."""
        stage = {first + h.number: h for h in self.heats(results.run_from(first), precision)}
        return {number: heat for number, heat in stage.items() if number not in results}

    def _is_clear(self, results: Sequence[Result]) -> bool:
        found = self.reading(results)
        return bool(found.surcharge) or found.clearly_under_the_line

    def _prices(self, line: Line, results: Sequence[Result]) -> tuple[float, float]:
        if not (tried := [result.points for result in results]):
            return self.formula, self.formula
        even = self.formula * _in_reach(line.gap)
        centre = min(max(even, min(tried) / LONGEST_STEP), max(tried) * LONGEST_STEP)
        aside = exp(min(STRADDLE / line.slope, 0.25))
        return centre / aside, centre * aside

    def reading(self, results: Sequence[Result]) -> Measurement:
        """Say what the whole stages show."""
        found = read_results(self.formula + self.unplayed, self.unplayed, whole_stages(results))
        return found.at(self.points)

    def ruling(self, results: Sequence[Result]) -> Measurement | None:
        """Give the reading once its surcharge is settled, which is soon for most fair fleets."""
        found = self.reading(results)
        return found if found.clearly_under_the_line or not self.heats(results) else None


def whole_stages(results: Sequence[Result]) -> Sequence[Result]:
    return results[: len(results) - len(results) % HEATS_A_STAGE]


def _in_reach(gap: float) -> float:
    return exp(min(max(gap, -log(REACH)), log(REACH)))


def read_results(points: int, unplayed: int, results: Sequence[Result]) -> Measurement:
    """Say what some results show of a fleet that the formula prices at so many points.

    The `unplayed` points are for plain-text rules, which are taken to be worth what they cost.
    """
    formula = points - unplayed
    line = break_even(formula, results)
    low, even, high = (
        max(1, round(formula * _in_reach(line.gap + side * line.doubt))) + unplayed
        for side in (-1, 0, 1)
    )
    score = sum((result.score for result in results), Score())
    return Measurement(points, even, (low, high), score.battles, score.decided)


def require_measurable(rules: RuleSet, fleet: Fleet) -> None:
    """Refuse a fleet that cannot fight. One that is only over its limit can be measured."""
    unlimited = replace(fleet, points_limit=None)
    if problems := appraise(rules, unlimited, itemised=False).problems:
        raise BadInput(*problems)


def measure(
    rules: RuleSet,
    fleet: Fleet,
    mapper: Mapper = map,
    *,
    for_campaign: bool = False,
    precision: float | None = None,
    seed: int = 0,
) -> Measurement:
    """Measure a fleet from start to end. For a campaign, stop once its surcharge is settled."""
    require_measurable(rules, fleet)
    measuring = Measuring.of(rules, fleet, seed=seed)
    results: list[Result] = []
    while heats := measuring.heats(results, precision):
        results += mapper(fight_heat, heats)
        if for_campaign and measuring.ruling(results):
            break
    return measuring.reading(results)
