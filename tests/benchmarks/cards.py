"""How long cards take to print, and in how much memory. Each case has a fresh process."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from statistics import median

from msgspec.structs import replace
from PIL import Image

from battles.engine.core.dice import Dice
from battles.engine.core.sampling import random_fleet
from battles.engine.registry import GAMES
from fleet.cards.options import PrintOptions
from fleet.cards.printing import Subject, card_image, fleet_pack
from tests.benchmarks.report import figure, heading

SHIPS = 50
LINK = "https://club.example.org/fleets/abcdefghjkmn/?key=" + "k" * 22


def seconds_of(action):
    """Processor time, on all threads. On an idle machine the wait is about the same."""
    start = time.process_time()
    action()
    return time.process_time() - start


def peak_mb():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit // 2**20


def _stock(rules):
    """The stock fleets' ships over and over, each under a name of its own."""
    pool = [ship for fleet in rules.stock.fleets for ship in fleet.ships]
    ships = tuple(
        replace(ship, crew={**ship.crew, "pilot": replace(ship.pilot, name=f"Pilot {n}")})
        for n, ship in enumerate((pool * SHIPS)[:SHIPS])
    )
    return replace(rules.stock.fleets[0], ships=ships, points_limit=None)


def photograph(seed):
    out = BytesIO()
    Image.effect_noise((90, 60), 40 + seed).resize((900, 600)).convert("RGB").save(out, "JPEG")
    return out.getvalue()


def _print(game, case):
    """The first print of a process, so that nothing is cached."""
    rules = GAMES[game]
    fleet = _stock(rules) if case in ("stock", "pack") else random_fleet(rules, Dice(1), SHIPS)
    pictures = [photograph(n) if case == "photographs" else None for n in range(SHIPS)]
    subject = Subject(fleet, pictures.__getitem__, LINK)
    options = PrintOptions(cards_only="pack" not in case)
    return seconds_of(lambda: fleet_pack(subject, options)), peak_mb()


def _previews(game, count):
    subject = Subject(random_fleet(GAMES[game], Dice(2), SHIPS))
    times = [seconds_of(lambda n=n: card_image(subject, n % SHIPS, "svg")) for n in range(count)]
    return median(times) * 1000, peak_mb()


def alone(job, *arguments):
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def main():
    heading("Cards, in processor time")
    cases = {
        "stock": "cards of stock ships",
        "pack": "stock ships, whole pack",
        "random": "different random ships",
        "random pack": "different random ships, whole pack",
        "photographs": "random ships with photographs",
    }
    for game, rules in GAMES.items():
        for case, words in cases.items():
            seconds, memory = alone(_print, game, case)
            figure(f"{rules.name}: {SHIPS} {words}", seconds, "s", at_most=0.5)
            figure("  peak memory", memory, "MB", at_most=200)
        milliseconds, memory = alone(_previews, game, 200)
        figure(f"{rules.name}: a preview, median of 200", milliseconds, "ms")
        figure("  peak memory", memory, "MB", at_most=200)


if __name__ == "__main__":
    main()
