"""Whether each stock mission is even, rewards playing for its objectives, and is quick.

`python -m tests.benchmarks.missions [GAME [BATTLES [MISSION …]]]` measures fewer of them.
"""

import sys
from itertools import permutations
from time import process_time
from unittest.mock import patch

from msgspec.structs import replace

from battles.engine.analysis.mission_forecast import fleets_for
from battles.engine.core.dice import Dice
from battles.engine.core.missions.goals import Goals
from battles.engine.core.play import Battle, appoint, prepare, run
from battles.engine.registry import GAMES
from tests.benchmarks.report import figure, heading

BATTLES = 400


def setups(rules, mission):
    """Every ordered pair of stock fleets, sized to the mission's points."""
    pairs = permutations(rules.stock.fleets, 2)
    return [prepare(rules, *fleets_for(rules, mission, a, b), mission=mission) for a, b in pairs]


def wins_of_a(pairs, battles):
    outcomes = (run(pairs[seed % len(pairs)], seed).outcome for seed in range(battles))
    return 100 * sum({"a": 1, None: 0.5, "b": 0}[each.winner] for each in outcomes) / battles


def plain(setup):
    """The default scenario between the same ships, those that the mission brings included."""
    a, b = (
        replace(fleet, ships=tuple(e.ship for e in setup.entrants if e.side == side))
        for side, fleet in setup.fleets.items()
    )
    return prepare(setup.rules, a, b)


def timed(setup, seed, most_rounds):
    """Give the processor time of a battle that is stopped after so many rounds."""
    start = process_time()
    commanders, battle = appoint(setup, seed), Battle(setup, Dice(seed), recording=False)
    while (decision := battle.pending) and battle.log.round <= most_rounds:
        battle.answer(commanders[decision.side].answer(decision))
    return process_time() - start


def slowdown(pairs, battles):
    """Compare missions with plain battles, over the rounds that both of them last."""
    plains, spent, plain_spent = list(map(plain, pairs)), 0, 0
    for seed in range(battles):
        mission, usual = pairs[seed % len(pairs)], plains[seed % len(pairs)]
        rounds = min(run(each, seed).outcome.rounds for each in (mission, usual))
        spent += timed(mission, seed, rounds)
        plain_spent += timed(usual, seed, rounds)
    return spent / plain_spent


def ignoring(side):
    """Give one side's ships no goals, so that they simply fight."""
    heeded = Goals.of
    return patch.object(
        Goals, "of", lambda self, ship: None if side in ship else heeded(self, ship)
    )


def measure(rules, mission, battles):
    pairs, name = setups(rules, mission), mission.name
    figure(f"{name}: side a wins", wins_of_a(pairs, battles), "%", at_least=35, at_most=65)
    with ignoring("b"):
        as_a = wins_of_a(pairs, battles // 3)
    with ignoring("a"):
        as_b = 100 - wins_of_a(pairs, battles // 3)
    figure(f"{name}: playing for objectives wins", (as_a + as_b) / 2, "%", at_least=65)
    figure(f"{name}: time, against a plain battle", slowdown(pairs, battles // 8), "×", at_most=1.5)


def main(game=None, battles=BATTLES, *keys):
    for rules in GAMES.values():
        if game in (None, rules.key):
            heading(f"{rules.name}: stock missions")
            for scenario in rules.scenarios:
                if scenario.mission and (not keys or scenario.key in keys):
                    measure(rules, scenario.mission, int(battles))


if __name__ == "__main__":
    main(*sys.argv[1:])
