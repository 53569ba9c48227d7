"""Twenty matches at once on a real server: how soon each move is on the other player's screen.

python -m tests.benchmarks.live_matches [MATCHES [SECONDS]]

Each player is a visitor who polls every 0.7 s, as the playing screen does, and thinks for two
seconds on average before each move. A move is timed from when it is sent.
"""

import json
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from itertools import cycle, islice
from re import search
from statistics import median, quantiles

from battles.engine.registry import GAMES
from tests.benchmarks.report import figure, heading
from tests.fleet.hosting.rig import new_site

MATCHES, SECONDS = 20, 40
POLL, THINK = 0.7, 2
CSRF = "c" * 32


def seat_two(site, rules):
    """Two browsers, and the address of their match."""
    host, friend = (
        site.client(cookies={"csrftoken": CSRF}, headers={"X-CSRFToken": CSRF}) for _ in range(2)
    )
    start = host.post(f"/matches/quick/{rules.stock.matchups[0].id}/", data={"opponent": "invite"})
    url = start.headers["Location"]
    friend.post(unescape(search(r'id="invite-link"[^>]*value="([^"]+)', host.get(url).text)[1]))
    return [(host, url), (friend, url)]


def any_move(browser, url, decision, dice):
    """Only a view's first decision comes with its preview. The screen asks for the others."""
    if decision["draft"] is None:
        return dice.choice(decision["options"][:4])["answer"]
    asked = {"number": decision["number"], "draft": json.dumps(decision["draft"])}
    preview = decision["preview"] or browser.get(f"{url}preview/", params=asked).json()
    return preview["answer"]


def play(browser, url, until, seed):
    """Returns when it sent each revision, and when it first held each."""
    dice, sent, held = random.Random(seed), {}, []
    time.sleep(dice.random() * POLL)
    view, move_at, poll_at = browser.get(f"{url}view/").json(), None, time.monotonic()
    while (now := time.monotonic()) < until:
        held.append((view["revision"], now))
        if view["decisions"] and move_at is None:
            move_at = now + dice.uniform(0.5, 1.5) * THINK
        time.sleep(max(0, min(poll_at, move_at or poll_at) - now))
        if move_at and move_at <= poll_at:
            moves = [
                {"number": decision["number"], "answer": any_move(browser, url, decision, dice)}
                for decision in view["decisions"]
            ]
            start, move_at = time.monotonic(), None
            view = browser.post(f"{url}answer/", json={"answers": moves}).raise_for_status().json()
            sent[view["revision"]] = start
        else:
            reply = browser.get(f"{url}view/", params={"revision": view["revision"]})
            view = view if reply.raise_for_status().status_code == 204 else reply.json()
            poll_at = time.monotonic() + POLL
    return sent, held


def delays(mover, watcher):
    (sent, _), (_, held) = mover, watcher
    for revision, start in sent.items():
        if seen := [when for has, when in held if has >= revision]:
            yield seen[0] - start


def main(matches=MATCHES, seconds=SECONDS):
    heading(f"{matches} matches live for {seconds} s, with the players on the same two cores")
    with new_site() as site:
        site.serve()
        seats = [
            s for rules in islice(cycle(GAMES.values()), matches) for s in seat_two(site, rules)
        ]
        until = time.monotonic() + seconds
        with ThreadPoolExecutor(len(seats)) as pool:
            played = list(pool.map(lambda n: play(*seats[n], until, n), range(len(seats))))
    times = [delay for n, mover in enumerate(played) for delay in delays(mover, played[n ^ 1])]
    figure("Moves", len(times))
    figure("Until the other player has a move: median", median(times), "s")
    figure("The same: 95th percentile", quantiles(times, n=20)[-1], "s", at_most=1.5)
    figure("The same: longest", max(times), "s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
