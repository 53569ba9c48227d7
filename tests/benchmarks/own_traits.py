"""Players' own traits: how fair their prices are, and the worst that a search can do with them."""

from battles.engine.analysis.bouts import Stream
from battles.engine.analysis.check import crewed
from battles.engine.analysis.fairness import Trial, precision_of
from battles.engine.analysis.measuring import FAIR_ERROR, measure
from battles.engine.analysis.upgrades import Build
from battles.engine.core.fleet import NO_FACTION
from battles.engine.core.own_traits.sampling import given_to, random_own
from battles.engine.registry import GAMES
from battles.parallel import processes
from tests.benchmarks.engine import run_from_command_line
from tests.benchmarks.fairness import FLEETS, SEED, battles_at, most_broken_fleet, show_errors
from tests.benchmarks.report import heading


def composed(rules, dice):
    """Draw an armed stock design with its usual crew, and one random trait or ability."""
    designs = [design for design in rules.stock.designs if design.weapons]
    while True:
        ship = crewed(rules, dice.pick(designs))
        build = Build(*given_to(random_own(rules, dice), ship, NO_FACTION))
        if build.legal(rules):
            return build


def formula(rules, scale, mapper):
    dice, precision = Stream.OWN_ERROR.dice(SEED), precision_of(battles_at(scale))
    builds = (composed(rules, dice) for _ in range(max(2, round(FLEETS * scale))))
    fleets = (build.fleet(rules, rules.usual_points) for build in builds)
    trials = [Trial(fleet, measure(rules, fleet, mapper, precision=precision)) for fleet in fleets]
    show_errors(trials, {FAIR_ERROR: 85})


def main(games=(), scale=1.0):
    with processes() as mapper:
        for key in games or GAMES:
            heading(f"Own traits and abilities: {GAMES[key].name}")
            formula(GAMES[key], scale, mapper)
            most_broken_fleet(GAMES[key], scale, mapper, [SEED], own_traits=True)


if __name__ == "__main__":
    run_from_command_line(main)
