"""Bouts that teach a fit about the ships which a search has found too cheap.

Random fleets never hold six traits that suit each other, or twenty of the cheapest ship. A fit to
them alone guesses at such prices, and a player who looks for a bargain finds its worst guess.
"""

from collections.abc import Sequence
from math import exp

from battles.engine.analysis.bouts import Bout, Stream, draw_seed, even_scenario
from battles.engine.analysis.upgrades import Build
from battles.engine.analysis.yard import Yard, points_of
from battles.engine.core.ruleset import RuleSet

BOUTS = 150
"""For each rogue. This is also its weight, against the random pairings."""
BATTLES = 4
SPREAD = 0.15
YARD = 2000


def rogue_bouts(rules: RuleSet, rogues: Sequence[Build], seed: int) -> list[Bout]:
    """A usual-sized fleet of each rogue, against the field at about its price."""
    if not rogues:
        return []
    yard, bouts = Yard(rules, Stream.ROGUES.dice(seed), YARD), []
    for place, rogue in enumerate(rogues):
        dice, fleet = Stream.ROGUES.dice(seed, place), rogue.fleet(rules, rules.usual_points)
        points = points_of(rules, fleet)
        for number in range(BOUTS):
            rival = yard.rival(dice, points * exp(SPREAD * (2 * dice.fraction() - 1)))
            scenario = even_scenario(rules, number)
            bouts.append(Bout(rules, fleet, rival, scenario, draw_seed(dice), BATTLES))
    return bouts
