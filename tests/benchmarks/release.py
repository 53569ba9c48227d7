"""A site and an engine from an earlier commit, with today's dependencies, to measure against."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.fleet.hosting.rig import ROOT, new_site

RELEASE = "2c57a78"
FIGHTING = """
import sys
from itertools import cycle, permutations
from time import process_time
from battles.engine.core.play import prepare, run
from battles.engine.registry import find_game

game, released, version, battles = sys.argv[1:]
pairs = permutations(find_game(game, released).stock.fleets, 2)
setups = [prepare(find_game(game, version), *pair) for pair in pairs]
for seed, setup in enumerate(setups, int(battles)):
    run(setup, seed)
for seed, setup in zip(range(int(battles)), cycle(setups)):
    start = process_time()
    run(setup, seed)
    print(process_time() - start)
"""


def unpack_release(folder):
    code, archive = folder / "code", folder / "code.zip"
    subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, code)
    return code


def time_against_release(game, released, version, *, battles, turns):
    """Give today's processor time under one rules version, over the release's under its own.

    Both fight the same seeds, between every pair of the released stock fleets.
    """

    def timings(code, rules):
        command = [sys.executable, "-c", FIGHTING, game, released, rules, str(battles)]
        environment = os.environ | {"PYTHONPATH": str(code)}
        printed = subprocess.check_output(command, cwd=code, env=environment, text=True)
        return list(map(float, printed.split()))

    with TemporaryDirectory() as folder:
        code = unpack_release(Path(folder))
        runs = [(timings(code, released), timings(ROOT, version)) for _ in range(turns)]
    # The best time of each battle is the one that other work disturbed least.
    then, now = (sum(map(min, *each)) for each in zip(*runs, strict=True))
    return now / then


@contextmanager
def released_site(*, postgres):
    """Its players are made up by its own copy of `crowd.py`, which fits its own modules."""
    with new_site(postgres=postgres) as site:
        code = unpack_release(site.folder)
        site.environment["PYTHONPATH"] = str(code)
        assert site.python("-c", "import fleet; print(fleet.__file__)").startswith(str(code))
        yield site
