"""Measuring a fleet: the price at which it wins half its battles against the field.

The field is random legal fleets, drawn with fixed dice. They are met in stages of a few short
heats. Each stage is fought a little above and below the price that the earlier ones point to, so
the battles end up near even, however wrong the formula was.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log, log1p
from statistics import geometric_mean

from msgspec import Struct

from battles.engine.analysis.bouts import (
    Bout,
    Mapper,
    Stream,
    draw_seed,
    even_scenario,
    total_score,
)
from battles.engine.analysis.break_even import Line, Result, break_even
from battles.engine.analysis.content import playing_content
from battles.engine.analysis.scores import Score
from battles.engine.analysis.yard import Yard
from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Fleet
from battles.engine.core.legality import appraise
from battles.engine.core.own_traits.holding import own_aboard
from battles.engine.core.ruleset import RuleSet

FAIR_ERROR = 0.15
"""A fleet is fair if it plays within this share of its price."""
PRECISION = 0.03
HEATS_A_STAGE = 4
FEWEST_STAGES, MOST_STAGES = 2, 16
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

    @property
    def error(self) -> float:
        """Give the share by which it plays above its price, which is negative for a dear fleet."""
        return self.measured_points / self.points - 1

    @property
    def verdict(self) -> str:
        if self.decided < FEWEST_DECIDED:
            return "unclear"
        if self.measured_points > self.points * (1 + FAIR_ERROR):
            return "cheap"
        return "dear" if self.points > self.measured_points * (1 + FAIR_ERROR) else "fair"

    @property
    def surcharge(self) -> int:
        """Give the whole percentage that makes it fair, if it is cheap beyond doubt, or else 0."""
        beyond_doubt = self.verdict == "cheap" and self.interval[0] > self.points * (1 + FAIR_ERROR)
        return round(100 * self.error) if beyond_doubt else 0

    @property
    def clearly_under_the_line(self) -> bool:
        """Tell whether no number of further battles is likely to bring a surcharge."""
        return self.decided >= FEWEST_DECIDED and self.interval[1] < self.points * (1 + FAIR_ERROR)


@dataclass(frozen=True)
class Heat:
    """A few bouts against the field at one price, which take about half a second."""

    rules: RuleSet
    fleet: Fleet
    seed: int
    number: int
    points: int


def fight_heat(heat: Heat) -> Result:
    rules, dice = heat.rules, Stream.CHECK.dice(heat.seed, heat.number)
    size = max(0.6, heat.points / rules.usual_points, len(heat.fleet.ships) / USUAL_SHIPS)
    count = max(1, round(USUAL_BOUTS / size**1.5))
    rivals = _rivals(Yard(rules, dice, YARD), dice, heat.points, count)
    score = total_score(
        Bout(rules, heat.fleet, rival, even_scenario(rules, turn), draw_seed(dice))
        for turn, rival in enumerate(rivals, heat.number * count)
    )
    return Result(round(geometric_mean(price_of(rules, rival) for rival in rivals), 1), score)


def _rivals(yard: Yard, dice: Dice, points: float, count: int) -> list[Fleet]:
    """Draw rivals at this price, or as near to it as legal fleets are found."""
    rivals: list[Fleet] = []
    while len(rivals) < count:
        try:
            rivals.append(yard.rival(dice, points))
        except BadInput:
            points *= 1.1 if points < yard.rules.usual_points else 0.9
    return rivals


def price_of(rules: RuleSet, fleet: Fleet) -> int:
    return sum(rules.points(ship, fleet.faction) for ship in fleet.ships)


class Measuring:
    """The measuring of one fleet. All its progress is a list of results, which the caller keeps.

    Fleets with one `content_key` have the same heats and results. Another `seed` draws another
    field, for a second opinion.
    """

    def __init__(self, rules: RuleSet, fleet: Fleet, seed: int = 0) -> None:
        self.rules, self.seed = rules, seed
        self.content = playing_content(fleet)
        self.points = price_of(rules, fleet)
        self._formula = price_of(rules, self.content)
        # The engine cannot play a plain-text rule, so it is taken to be worth what it costs.
        self._unplayed = sum(
            own.surcharge for ship in fleet.ships for own in own_aboard(ship, fleet.faction)
        )

    def heats(self, results: Sequence[Result], precision: float = PRECISION) -> list[Heat]:
        """List what is left of the present stage, to fight in any order. At the end it is empty.

        The results must be added in the order of their heats.
        """
        stages = len(results) // HEATS_A_STAGE
        earlier = results[: stages * HEATS_A_STAGE]
        line = break_even(self._formula, earlier)
        is_precise = stages >= FEWEST_STAGES and line.doubt <= log1p(precision)
        if is_precise or stages >= MOST_STAGES:
            return []
        centre, aside = self._next_price(line, earlier), exp(min(STRADDLE / line.slope, 0.25))
        prices = (max(1, round(centre / aside)), max(1, round(centre * aside)))
        return [
            Heat(self.rules, self.content, self.seed, number, prices[number % 2])
            for number in range(len(results), len(earlier) + HEATS_A_STAGE)
        ]

    def _next_price(self, line: Line, results: Sequence[Result]) -> float:
        tried = [result.points for result in results] or [self._formula]
        return min(max(self._at(line.gap), min(tried) / LONGEST_STEP), max(tried) * LONGEST_STEP)

    def _at(self, gap: float) -> float:
        return self._formula * exp(min(max(gap, -log(REACH)), log(REACH)))

    def reading(self, results: Sequence[Result], points: int | None = None) -> Measurement:
        """Say what the results so far show. Give `points` if the fleet is held at another price."""
        line = break_even(self._formula, results)
        low, even, high = (
            max(1, round(self._at(line.gap + side * line.doubt))) + self._unplayed
            for side in (-1, 0, 1)
        )
        score = sum((result.score for result in results), Score())
        return Measurement(points or self.points, even, (low, high), score.battles, score.decided)

    def settles_surcharge(self, results: Sequence[Result], points: int | None = None) -> bool:
        """Tell whether a campaign has seen enough: the end, or a fleet clearly under the line."""
        whole_stages = results[: len(results) - len(results) % HEATS_A_STAGE]
        return self.reading(whole_stages, points).clearly_under_the_line or not self.heats(results)


def require_measurable(rules: RuleSet, fleet: Fleet) -> None:
    """Refuse a fleet that cannot fight. One that is only over its limit can be measured."""
    unlimited = Fleet(game=fleet.game, name=fleet.name, faction=fleet.faction, ships=fleet.ships)
    if problems := appraise(rules, unlimited, itemised=False).problems:
        raise BadInput(*problems)


def measure(
    rules: RuleSet,
    fleet: Fleet,
    mapper: Mapper = map,
    *,
    for_campaign: bool = False,
    precision: float = PRECISION,
    seed: int = 0,
) -> Measurement:
    """Measure a fleet from start to end. For a campaign, stop once its surcharge is settled."""
    require_measurable(rules, fleet)
    measuring = Measuring(rules, fleet, seed)
    results: list[Result] = []
    while heats := measuring.heats(results, precision):
        results += mapper(fight_heat, heats)
        if for_campaign and measuring.settles_surcharge(results):
            break
    return measuring.reading(results)
