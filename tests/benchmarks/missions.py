"""Whether each stock mission is even, rewards playing for its objectives, and is quick.

`python -m tests.benchmarks.missions [GAME [BATTLES [MISSION …]]]` measures fewer of them.
"""

import sys
from itertools import permutations
from time import process_time
from unittest.mock import patch

from battles.engine.analysis.mission_forecast import fleets_for
from battles.engine.core.missions.goals import Goals
from battles.engine.core.play import prepare, run
from battles.engine.registry import GAMES
from tests.benchmarks.report import figure, heading

BATTLES = 400


def setups(rules, mission, plain=False):
    """Every ordered pair of stock fleets, sized to the mission's points."""
    return [
        prepare(rules, *fleets_for(rules, mission, a, b), mission=None if plain else mission)
        for a, b in permutations(rules.stock.fleets, 2)
    ]


def fought(pairs, battles):
    """Give side a's percentage of the results, and the processor time for each round."""
    start = process_time()
    outcomes = [run(pairs[seed * 7 % len(pairs)], seed).outcome for seed in range(battles)]
    spent = process_time() - start
    results = sum({"a": 1, None: 0.5, "b": 0}[outcome.winner] for outcome in outcomes)
    return 100 * results / battles, spent / sum(outcome.rounds for outcome in outcomes)


def ignoring(side):
    """Give one side's ships no goals, so that they simply fight."""
    heeded = Goals.of
    return patch.object(
        Goals, "of", lambda self, ship: None if side in ship else heeded(self, ship)
    )


def measure(rules, mission, battles):
    pairs, name = setups(rules, mission), mission.name
    fought(pairs, 10)
    wins, pace = fought(pairs, battles)
    with ignoring("b"):
        as_a, _ = fought(pairs, battles // 4)
    with ignoring("a"):
        against_b, _ = fought(pairs, battles // 4)
    _, plain_pace = fought(setups(rules, mission, plain=True), battles // 4)
    figure(f"{name}: side a wins", wins, "%", at_least=35, at_most=65)
    heeding = (as_a + 100 - against_b) / 2
    figure(f"{name}: playing for objectives wins", heeding, "%", at_least=65)
    figure(f"{name}: a round, against a plain one", pace / plain_pace, "×", at_most=1.5)


def main(game=None, battles=BATTLES, *keys):
    for rules in GAMES.values():
        if game in (None, rules.key):
            heading(f"{rules.name}: stock missions")
            for scenario in rules.scenarios:
                if scenario.mission and (not keys or scenario.key in keys):
                    measure(rules, scenario.mission, int(battles))


if __name__ == "__main__":
    main(*sys.argv[1:])
