"""How long the heaviest imports, and deleting an account, hold SQLite's write lock."""

import os
import sys
import time
from contextlib import contextmanager
from io import BytesIO
from unittest.mock import patch

from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import scratch_site
from tests.fleet.exchange.archives import big_archive

THINGS = 2000


@contextmanager
def holding(label, at_most=200):
    """Times each transaction, from its BEGIN to its COMMIT, and each checkpoint."""
    from django.db import connections

    connection, holds, starts = connections["default"], [(0.0, 0.0)], []

    def timed(name, opens, closes):
        method = getattr(connection, name)

        def call():
            if opens:
                starts.append((time.perf_counter(), time.thread_time()))
            method()
            if closes:
                wall, processor = starts.pop()
                holds.append((time.perf_counter() - wall, time.thread_time() - processor))

        return patch.object(connection, name, call)

    start = time.perf_counter()
    with (
        timed("_start_transaction_under_autocommit", True, False),
        timed("_commit", False, True),
        timed("_checkpoint_safely", True, True),
    ):
        yield
    wall, processor = (1000 * max(each) for each in zip(*holds, strict=True))
    figure(f"{label}: longest hold", wall, "ms", at_most=at_most)
    figure("  in processor time", processor, "ms")
    figure("  from start to end", time.perf_counter() - start, "s")


def archives(things):
    from fleet.accounts.models import User
    from fleet.accounts.services import delete_account
    from fleet.collection.fleets.models import Fleet
    from fleet.exchange.archive.manifest import MAX_THINGS
    from fleet.exchange.archive.parts import parts_of
    from fleet.exchange.archive.writing import write_archive
    from tests.archives import import_archive

    user, archive = User.objects.create_user("bench"), big_archive(things, things, things)
    with holding(f"An archive of {things:,} designs, pilots and fleets"):
        assert import_archive(user=user, data=archive).total() == 3 * things
    Fleet.objects.owned_by(user).delete()
    with holding("Again, with only its fleets missing"):
        assert import_archive(user=user, data=archive) == {"fleet": things}
    with holding("Exporting that account"):
        for part in parts_of(user):
            write_archive(user, BytesIO(), part)
    with holding("Deleting that account"):
        delete_account(user=user)
    most = MAX_THINGS * things // THINGS
    user, archive = User.objects.create_user("bench"), big_archive(0, most, 0)
    with holding(f"An archive of {most:,} pilots"):
        assert import_archive(user=user, data=archive) == {"pilot": most}


def files():
    from battles.engine.core.dice import Dice
    from battles.engine.core.sampling import random_fleet
    from battles.engine.registry import ARMIES, GAMES
    from fleet.accounts.models import User
    from fleet.collection.army_lists.editions import import_army
    from fleet.exchange.rosters import Recruit, Roster
    from fleet.exchange.services import open_preview, save_preview
    from fleet.exchange.sheets.layouts import MAX_PILOTS
    from tests.fleet.collection.army_lists.lists import largest

    user, rules = User.objects.create_user("files"), GAMES["woehammer"]
    fleet, army = random_fleet(rules, Dice(1), 50), largest(ARMIES[-1])
    roster = Roster(rules.key, (Recruit(fleet.ships[0].crew["pilot"]),) * MAX_PILOTS)
    for label, content in ((f"A roster of {MAX_PILOTS:,}", roster), ("A fleet of 50", fleet)):
        with holding(label):
            save_preview(user=user, preview=open_preview(user=user, content=content, notes=()))
    with holding("The largest army list"):
        import_army(user=user, army=army)


def main(things=THINGS):
    os.environ.pop("DATABASE_URL", None)
    with scratch_site():
        from django.urls import reverse

        reverse("home")  # A server has loaded its routes before any import.
        heading("Imports: SQLite's write lock")
        files()
        archives(things)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
