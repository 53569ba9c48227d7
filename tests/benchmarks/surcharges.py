"""Whether measuring a large campaign's entries holds up a match, a round or another's study."""

import sys
import time

from msgspec.structs import replace

from battles.engine.analysis.yard import Yard
from battles.engine.core.dice import Dice
from battles.engine.registry import GAMES
from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import scratch_site

ENTRIES = 128
RULES = GAMES["eagles"]


def work_until(is_done):
    """Take tasks as a worker does. Give the processor time of each heat that came first."""
    from fleet.hosting import queue

    heats, served = [], {}
    while not is_done(heats):
        row, start = queue.claim("benchmark", served), time.process_time()
        queue.succeed(row, row.task.call(*row.args_kwargs["args"], **row.args_kwargs["kwargs"]))
        if row.task.name == "measure_further":
            heats.append(time.process_time() - start)
    return heats


def main(count):
    from fleet.accounts.models import User
    from fleet.campaigns.fixtures import engine_queue
    from fleet.play.lab.services import start_check
    from tests.fleet.campaigns.club import Club

    heading(f"Measuring {count} different fleets as they enter one campaign")
    organiser, other = map(User.objects.create_user, ("organiser", "other"))
    dice = Dice(1)
    yard = Yard(RULES, dice, 150)
    fleets = [replace(yard.rival(dice, 280), points_limit=None) for _ in range(count)]
    for surcharges in (False, True):
        club = Club(organiser, "swiss", 0, surcharges=surcharges)
        start = time.process_time()
        for fleet in fleets:
            club.join(content=fleet)
        each = (time.process_time() - start) / count * 1000
        figure(f"Import a fleet and enter, measuring {'on' if surcharges else 'off'}", each, "ms")

    heats = work_until(lambda heats: len(heats) == 12)
    label = "Longest heat, which is all that a match or any task can wait for"
    figure(label, max(heats), "s", at_most=1.5)

    club.pair(1)
    engine_queue.resolve_all(user=organiser, campaign=club.campaign, number=1)
    heats = work_until(lambda _: not engine_queue.queued_in(club.campaign))
    figure("Heats fought before the engine finishes a round", len(heats), at_most=0)

    study = start_check(user=other, rules=RULES, design=RULES.stock.designs[0])
    studies = type(study).objects.filter(pk=study.pk)
    heats = work_until(lambda _: studies.get().done)
    figure("Heats fought before another user's study ends", len(heats), at_most=0)

    entry = Club(other, players=1).entries[0]
    waiting = type(entry).objects.filter(pk=entry.pk, surcharge=None)
    heats = work_until(lambda _: not waiting.exists())
    figure("Until another campaign's entry is measured, on one core", sum(heats), "s", at_most=30)


if __name__ == "__main__":
    with scratch_site():
        main(int(sys.argv[1]) if sys.argv[1:] else ENTRIES)
