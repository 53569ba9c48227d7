"""Does each thing that players pay for help? A fleet with it meets the same fleet without."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from battles.engine.analysis.bouts import (
    Bout,
    Mapper,
    Stream,
    draw_seed,
    even_scenario,
    total_score,
)
from battles.engine.analysis.scores import Score, wilson
from battles.engine.analysis.upgrades import Build, Upgrade
from battles.engine.analysis.yard import allowed, price_of
from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Fleet
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sampling import random_faction, random_ship

SHIPS = 3
FIRST_LOOK = 20
SURE = 2.8
"""Looking several times gives luck several chances, so stopping early takes more than 95%."""


@dataclass(frozen=True)
class Worth:
    upgrade: Upgrade
    score: Score
    markup: float
    """The mean share that the upgrade added to the fleet's price."""

    @property
    def verdict(self) -> str:
        low, high = self.score.interval
        return "helps" if low > 0.5 else "hurts" if high < 0.5 else "unclear"

    @property
    def as_priced(self) -> bool:
        return self.verdict == ("hurts" if self.upgrade.hindrance else "helps")


def _fleet(rules: RuleSet, build: Build) -> Fleet:
    return Fleet(game=rules.key, name="Trial", faction=build.faction, ships=(build.ship,) * SHIPS)


def _with_and_without(rules: RuleSet, upgrade: Upgrade, dice: Dice) -> tuple[Fleet, Fleet]:
    for _ in range(5000):
        plain = Build(random_ship(rules, dice), random_faction(rules, dice))
        changed = upgrade.apply(plain).fully_crewed(rules)
        if changed != plain and changed.legal(rules):
            fleets = _fleet(rules, changed), _fleet(rules, plain)
            if all(allowed(rules, fleet) for fleet in fleets):
                return fleets
    raise BadInput(f"{upgrade.name}: no random ship can legally take it.")


def _looks(bouts: int) -> Iterator[range]:
    done = 0
    while done < bouts:
        yield range(done, done := min(bouts, max(FIRST_LOOK, 2 * done)))


def measure_worth(
    rules: RuleSet,
    upgrade: Upgrade,
    seed: int,
    battles: int,
    scenario: str | None = None,
    mapper: Mapper = map,
) -> Worth:
    """Fight up to so many battles, two for each random design, stopping once the answer is sure."""

    def bout(number: int) -> Bout:
        dice = Stream.WORTH.dice(seed, number)
        fleets = _with_and_without(rules, upgrade, dice)
        return Bout(rules, *fleets, scenario or even_scenario(rules, number), draw_seed(dice))

    score = Score()
    markups: list[float] = []
    for numbers in _looks(max(1, battles // 2)):
        bouts = [bout(number) for number in numbers]
        markups += (price_of(rules, b.fleet) / price_of(rules, b.rival) - 1 for b in bouts)
        score += total_score(bouts, mapper)
        low, high = wilson(score.wins, score.decided, SURE)
        if not low <= 0.5 <= high:
            break
    return Worth(upgrade, score, fmean(markups))
