"""The pairings that a tariff is fitted to.

They come in leagues. Each fleet of a league meets about fifteen others, so that who meets whom
averages out, as it does against the field, and the fit has few ships to price.
"""

from collections.abc import Sequence
from math import exp

from battles.engine.analysis.bouts import Bout, Stream, draw_seed, even_scenario
from battles.engine.analysis.check import crewed
from battles.engine.analysis.designed import designed_fleet
from battles.engine.analysis.upgrades import Build
from battles.engine.analysis.yard import Yard
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import NO_FACTION, Fleet
from battles.engine.core.ruleset import RuleSet

BATTLES = 2
PAIRINGS = 3000
RANDOM_FLEETS, DESIGNED_FLEETS = 220, 160
SCALES = (1.0, 1.0, 1.0, 0.7)
"""Leagues play at these shares of the usual limit in turn. Small ones bring in cheap ships."""
SPREAD = 0.18
"""At exactly equal points, nothing would show how much a point is worth."""
YARD = 2000


def _league(rules: RuleSet, dice: Dice, points: float, rogues: Sequence[Build]) -> list[Bout]:
    def budget() -> float:
        return points * exp(SPREAD * (2 * dice.fraction() - 1))

    yard = Yard(rules, dice, YARD)
    stock = [Build(crewed(rules, d), NO_FACTION) for d in rules.stock.designs if d.weapons]
    fleets: list[Fleet] = [
        *(yard.rival(dice, budget()) for _ in range(RANDOM_FLEETS)),
        *(designed_fleet(rules, dice, budget()) for _ in range(DESIGNED_FLEETS)),
        *(build.fleet(rules, round(budget())) for build in (*stock, *rogues)),
    ]
    bouts: list[Bout] = []
    while len(bouts) < PAIRINGS:
        drawn = dice.shuffled(fleets)
        for fleet, rival in zip(drawn[::2], drawn[1::2], strict=False):
            scenario = even_scenario(rules, len(bouts))
            bouts.append(Bout(rules, fleet, rival, scenario, draw_seed(dice), BATTLES))
    return bouts


def training_bouts(
    rules: RuleSet, seed: int, numbers: range, rogues: Sequence[Build] = ()
) -> list[Bout]:
    """Draw numbered pairings, each of which is the same however many are drawn."""
    leagues = {
        place: _league(
            rules,
            Stream.FIT.dice(seed, place),
            rules.usual_points * SCALES[place % len(SCALES)],
            rogues,
        )
        for place in {number // PAIRINGS for number in numbers}
    }
    return [leagues[number // PAIRINGS][number % PAIRINGS] for number in numbers]
