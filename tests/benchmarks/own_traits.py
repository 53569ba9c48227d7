"""Players' own traits: how fair their prices are, and the worst that a search can do with them."""

import sys

from battles.balance import printing, rogue_files
from battles.engine.analysis.bouts import Stream, total_score
from battles.engine.analysis.broken import most_broken
from battles.engine.analysis.check import YARD, crewed
from battles.engine.analysis.price_error import FAIR_ERROR, measure_slope, price_error
from battles.engine.analysis.upgrades import Build
from battles.engine.analysis.yard import Yard, points_of
from battles.engine.core.fleet import NO_FACTION
from battles.engine.core.own_traits.sampling import given_to, random_own
from battles.engine.registry import GAMES
from battles.parallel import processes

SEED = 1
TARGET = 0.8


def composed(rules, dice):
    """An armed stock design with its usual crew, and one random trait."""
    designs = [design for design in rules.stock.designs if design.weapons]
    while True:
        ship = crewed(rules, dice.pick(designs))
        build = Build(*given_to(random_own(rules, dice), ship, NO_FACTION))
        if build.legal(rules):
            return build


def errors(rules, traits, bouts, mapper):
    """Each squadron, at the usual limit, against random fleets of its price."""
    dice = Stream.OWN_ERROR.dice(SEED)
    yard, slope = Yard(rules, dice, YARD), measure_slope(rules, SEED, 4 * bouts, mapper)
    for _ in range(traits):
        fleet = composed(rules, dice).fleet(rules, rules.usual_points)
        field = yard.field(dice, fleet, points_of(rules, fleet), bouts)
        yield price_error(total_score(field, mapper), slope)


def main(traits=50, bouts=100, steps=12):
    with processes() as mapper:
        for rules in GAMES.values():
            found = sorted(errors(rules, traits, bouts, mapper))
            within = sum(abs(error) <= FAIR_ERROR for error in found)
            print(
                f"{rules.name}: {within} of {traits} composed traits leave their ship within "
                f"{FAIR_ERROR:.0%} (target {TARGET:.0%}); from {found[0]:+.0%} to {found[-1]:+.0%}",
                flush=True,
            )
            if steps:
                rogues = rogue_files.load(rules)
                best = most_broken(
                    rules, rules.usual_points, SEED, steps, 400, mapper, rogues, True
                )
                print(f"{rules.name}: the best fleet found with own traits wins {best.score}")
                print("\n".join(printing.fleet_lines(rules, best.fleet)), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
