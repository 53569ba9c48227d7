"""What abilities cost the battles that have none.

The last release and today's code fight the very same battles, under that release's rules versions,
whose play goes through every test for an ability.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.release import unpack_release
from tests.benchmarks.report import figure, heading
from tests.fleet.hosting.rig import ROOT

RELEASED = {"eagles": 3, "galactica": 3, "woehammer": 2}
TURNS = 5
FIGHTING = """
import sys
from timeit import repeat
from time import process_time
from battles.engine.core.play import prepare, run
from battles.engine.registry import find_game

rules = find_game(*sys.argv[1:])
setup = prepare(rules, *rules.stock.fleets[:2])
for seed in range(20):
    print(min(repeat(lambda: run(setup, seed), timer=process_time, number=1, repeat=3)))
"""


def timings(code, game, version):
    command = [sys.executable, "-c", FIGHTING, game, str(version)]
    environment = os.environ | {"PYTHONPATH": str(code)}
    printed = subprocess.check_output(command, cwd=code, env=environment, text=True)
    return list(map(float, printed.split()))


def main():
    heading("Battles without abilities, against the last release")
    with TemporaryDirectory() as folder:
        codes = unpack_release(Path(folder)), ROOT
        for game, version in RELEASED.items():
            turns = [[timings(code, game, version) for code in codes] for _ in range(TURNS)]
            # The best time of each battle is the one that other work disturbed least.
            then, now = (sum(map(min, *runs)) for runs in zip(*turns, strict=True))
            figure(f"{game.capitalize()}: slower by", 100 * (now / then - 1), "%", at_most=5)


if __name__ == "__main__":
    main()
