"""The engine's speed, its commanders and its stock matchups."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep

import click
import psutil
from msgspec.structs import replace

from battles.engine.analysis.forecast import Trials, forecast
from battles.engine.core.dice import Dice
from battles.engine.core.fields import defaults
from battles.engine.core.fleetfile import fleet_json
from battles.engine.core.play import STANDARD, fight, prepare, run
from battles.engine.core.sampling import random_fleet
from battles.engine.registry import GAMES
from battles.parallel import processes
from tests.benchmarks.report import figure, heading

EAGLES = {"quiet": 15, "recorded": 50, "skill": 95, "thousand": 5}
OTHERS = {"quiet": 25, "recorded": None, "skill": 90, "thousand": 5}
SEVEN_MIXES = {*(f"dogfight-{n}" for n in (1, 2, 3, 4)), *(f"shuttle-{n}" for n in (1, 2, 3))}


def mirror(rules, copies=1):
    fleet = rules.stock.fleets[0]
    fleet = replace(fleet, ships=fleet.ships * copies, points_limit=None)
    return prepare(rules, fleet, fleet)


def milliseconds(battle, setup, count):
    """Mean processor time for a battle, with the game's caches warm."""
    battle(setup, 0)
    start = process_time()
    for seed in range(count):
        battle(setup, seed)
    return 1000 * (process_time() - start) / count


def speed(rules, targets, sized):
    quiet = milliseconds(run, mirror(rules), sized(300))
    figure("4 against 4, not recorded", quiet, "ms", at_most=targets["quiet"])
    recorded = milliseconds(fight, mirror(rules), sized(200))
    figure("4 against 4, recorded", recorded, "ms", at_most=targets["recorded"])
    large = milliseconds(run, mirror(rules, copies=10), sized(20))
    figure("40 against 40, over 4 against 4", large / quiet, "×", at_most=30)


def scaling(rules, targets, sized):
    """By the clock on the wall, and counting the time to start the processes."""
    trials = Trials.of(mirror(rules), range(sized(1000)))
    seconds = {}
    for count in (1, 2):
        start = perf_counter()
        with processes(count) as mapper:
            forecast(trials, mapper)
        seconds[count] = perf_counter() - start
    label = f"{len(trials.seeds):,} battles on two processes"
    figure(label, seconds[2], "s", at_most=targets["thousand"] * len(trials.seeds) / 1000)
    figure("Two processes, over one", seconds[1] / seconds[2], "×", at_least=1.7)


def commanders(rules, targets, sized, mapper):
    def outcome(first_seed, count, names):
        seeds = range(first_seed, first_seed + count)
        return forecast(Trials.of(mirror(rules), seeds, names), mapper)

    even = outcome(0, sized(2000), STANDARD)
    share = 100 * even.wins("a") / max(1, even.trials - even.draws)
    label = f"Mirror match: side a's share of the decided, in {even.trials:,}"
    figure(label, share, "%", at_least=46, at_most=54)
    half = sized(500)
    wins = outcome(0, half, ("standard", "random")).wins("a")
    wins += outcome(half, half, ("random", "standard")).wins("b")
    label = f"Standard beats random, of all {2 * half:,}, sides swapped"
    figure(label, 50 * wins / half, "%", at_least=targets["skill"])


def matchups(rules, sized, mapper):
    for matchup in rules.stock.matchups:
        setup = prepare(rules, matchup.a, matchup.b, matchup.scenario, matchup.options)
        result = forecast(Trials.of(setup, range(sized(1000))), mapper)
        least = 25 if matchup.id in SEVEN_MIXES else None
        for side in "ab":
            label = f"{matchup.id}: side {side} wins, of {result.trials:,}"
            figure(label, 100 * result.wins(side) / result.trials, "%", at_least=least)


def odds(rules, sized):
    """Every weapon of many random designs, so that the slowest is near the worst case."""
    times, situation = [], defaults(rules.situation_fields)
    for seed in range(sized(200)):
        dice = Dice(seed)
        setup = prepare(rules, random_fleet(rules, dice, 1), random_fleet(rules, dice, 1))
        attacker, target = setup.entrants
        for weapon in range(len(attacker.ship.design.weapons)):
            start = process_time()
            rules.odds(attacker, weapon, target, situation)
            times.append(1000 * (process_time() - start))
    figure("Exact odds, median", median(times), "ms")
    figure(f"Exact odds, slowest of {len(times)}", max(times), "ms", at_most=20)


def peak_megabytes(path, trials):
    """The most resident memory seen in any one process of `readyroom forecast`."""
    command = [sys.executable, "-m", "fleet.site.cli", "forecast", path, path]
    options = ["--trials", str(trials), "--workers", "2"]
    child = psutil.Popen([*command, *options], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    peak = 0
    while child.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = (child, *child.children(recursive=True))
            peak = max(peak, *(process.memory_info().rss for process in family))
        sleep(0.05)
    assert child.returncode == 0, child.stderr.read()
    return peak / 1e6


def memory(rules, sized):
    counts = sized(1000), sized(10_000)
    with TemporaryDirectory() as folder:
        path = Path(folder, "fleet.json")
        path.write_text(fleet_json(rules.stock.fleets[0]), encoding="utf-8")
        few, many = (peak_megabytes(path, count) for count in counts)
    figure(f"Largest process in a forecast of {counts[0]:,}", few, "MB", at_most=150)
    figure(f"Largest process in a forecast of {counts[1]:,}", many, "MB", at_most=150)
    figure("The second, over the first", many / few, "×", at_most=1.1)


def main(games=(), scale=1.0):
    def sized(count):
        return max(2, round(count * scale))

    for key in games or GAMES:
        rules, targets = GAMES[key], EAGLES if key == "eagles" else OTHERS
        heading(f"Engine: {rules.name}" + (f", at {scale:g} of full size" if scale != 1 else ""))
        speed(rules, targets, sized)
        odds(rules, sized)
        scaling(rules, targets, sized)
        memory(rules, sized)
        with processes() as mapper:
            commanders(rules, targets, sized, mapper)
            matchups(rules, sized, mapper)


def run_from_command_line(benchmark):
    """`python -m tests.benchmarks.NAME [GAME …] [--scale 0.1]`."""
    games = click.Argument(["games"], nargs=-1, type=click.Choice(list(GAMES)))
    scale = click.Option(["--scale"], default=1.0, help="The share of the full sample to take.")
    click.Command(None, callback=benchmark, params=[games, scale])()


if __name__ == "__main__":
    run_from_command_line(main)
