"""Processor time of the load benchmark's eight pages, beside an earlier commit's.

python -m tests.benchmarks.pages [PLAYERS]

Two real servers of one process each take turns, so that the machine's moods fall on both alike.
A first view is of a page that its player has never asked for; the hangar and the campaign are the
same for all players, as they would be. A repeated view is the same request again. On PostgreSQL,
the database's own time is not counted.
"""

import random
import sys
from collections import Counter

from battles.engine.registry import GAMES
from tests.benchmarks.load import PAGES, connect, cpu_seconds, crowded, request_for, send
from tests.benchmarks.release import RELEASE, released_site
from tests.benchmarks.report import figure, heading
from tests.fleet.hosting.rig import POSTGRES, new_site

PLAYERS = 120
TURN = 30
"""Requests in a row. The system counts processor time in steps of 10 ms."""
VIEWS = ("First view", "Repeated view")


def milliseconds(site, requests):
    with connect(site) as client:
        before = cpu_seconds(site)
        statuses = {send(client, request) for request in requests}
        assert statuses == {200}, statuses
        return (cpu_seconds(site) - before) * 1000


def take_turns(sites, players):
    """Milliseconds a request, by view and page, for each site."""
    spent, dice = [Counter() for _ in sites], random.Random(1)
    for start in range(0, players, TURN):
        for page in PAGES:
            for (site, crowd), times in zip(sites, spent, strict=True):
                readers = crowd[-players:][start : start + TURN]
                requests = [request_for(page, player, dice) for player in readers]
                for view in VIEWS:
                    times[view, page] += milliseconds(site, requests) / players
    return spent


def compare(postgres, players):
    with released_site(postgres=postgres) as earlier, new_site(postgres=postgres) as today:
        # The first few players warm each server up, and are not timed.
        size, options = players + len(GAMES), ("--web", 1, "--workers", 0)
        then, now = take_turns([crowded(s, size, *options) for s in (earlier, today)], players)
    for view in VIEWS:
        heading(f"{view} on {'PostgreSQL' if postgres else 'SQLite'}, over commit {RELEASE}")
        rows = {page: (now[view, page], then[view, page]) for page in PAGES}
        rows["all eight"] = tuple(map(sum, zip(*rows.values(), strict=True)))
        for page, (ours, theirs) in rows.items():
            label = f"{page.capitalize()}: {ours:.1f} ms, against {theirs:.1f}"
            figure(label, ours / theirs, "×", at_most=None if page in PAGES else 1.4)


def main(players=PLAYERS):
    for postgres in (False, True) if POSTGRES else (False,):
        compare(postgres, players)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
