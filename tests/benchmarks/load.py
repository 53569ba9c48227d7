"""A real server under load, on loopback: errors, latency, growth, memory and the highest rate.

python -m tests.benchmarks.load --help

Requests are due at random moments, drawn beforehand, and each is timed from when it was due.
So a slow server cannot ease its own load, and time spent queueing counts against it.
"""

import json
import os
import random
import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from statistics import median, quantiles
from urllib.parse import urlencode

import click
import psutil
from msgspec.structs import replace

from battles.engine.core.play import fight, prepare
from battles.engine.registry import GAMES
from tests.benchmarks.release import RELEASE, released_site
from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import scratch_site
from tests.fleet.hosting.club_work import ClubWork, Order, new_mailbox
from tests.fleet.hosting.rig import POSTGRES, created, new_site, stock_fleet, wait_for

PLAYERS, FLEETS_EACH, REPORTS_EACH = 1000, 10, 50
CLIENTS, RATE, SECONDS = 50, 100, 30
CLUB_PLAYERS = 32
GIVE_UP_SECONDS = 30
TARGET_MS = 300
LOWEST_RATE, HIGHEST_RATE, TRIALS = 10, 330, 6
SUCCESS = (200, 201)
CSRF = "c" * 32

PAGES = {
    "home": "/",
    "fleets": "/fleets/",
    "a fleet": "/fleets/{fleet}/",
    "reports": "/battles/",
    "a report": "/battles/{battle}/",
    "roster": "/pilots/",
    "hangar": "/hangar/",
    "a campaign": "/campaigns/demoseason01/",
}
READS = {
    **PAGES,
    "API fleets": "/api/v1/fleets/",
    "API fleet": "/api/v1/fleets/{fleet}/",
    "API report": "/api/v1/battles/{battle}/report/",
}
WRITES = ("import a fleet", "simulate a battle", "edit a fleet")


def request_for(kind, player, dice):
    """One request's method, address, body and headers."""
    fleet, battle = dice.choice(player["fleets"]), dice.choice(player["battles"])
    headers = {
        "Accept-Encoding": "gzip",
        "Authorization": f"Token {player['token']}",
        "Cookie": f"sessionid={player['session']}; csrftoken={CSRF}",
        "X-CSRFToken": CSRF,
    }
    as_json = headers | {"Content-Type": "application/json"}
    match kind:
        case "import a fleet":
            return "POST", "/api/v1/fleets/import/", json.dumps(player["file"]).encode(), as_json
        case "simulate a battle":
            order = json.dumps({"a": fleet, "b": fleet})
            return "POST", "/api/v1/battles/", order.encode(), as_json
        case "edit a fleet":
            headers |= {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
            url = f"/fleets/{player['fleets'][0]}/ships/{player['ship']}/"
            return "POST", url, urlencode({"action": dice.choice(["up", "down"])}).encode(), headers
    return "GET", READS[kind].format(fleet=fleet, battle=battle), None, headers


def connect(site):
    """The plainest of clients, because its work comes out of the server's cores."""
    return closing(HTTPConnection("127.0.0.1", site.port, timeout=60))


def send(client, request):
    """The status, once the whole reply has come, or the name of what went wrong."""
    try:
        client.request(*request)
        reply = client.getresponse()
        reply.read()
    except (OSError, HTTPException) as error:
        client.close()
        return type(error).__name__
    return reply.status


def request_of(order):
    headers = {"Authorization": f"Token {order.token}", "Content-Type": "application/json"}
    return "POST", f"/api/v1/{order.route}", json.dumps(order.body).encode(), headers


def timetable(crowd, seconds, rate, club=None):
    """Exactly one request in ten is a write, and each is a different player's, at random.

    With a club, half of the writes are its orders, each of which stands as its request's kind.
    """
    dice = random.Random(seconds * rate)
    moments = sorted(dice.uniform(0, seconds) for _ in range(seconds * rate))
    due = deque()
    for number, moment in enumerate(moments):
        if club and number % 20 == 0:
            order = dice.choice(club.kinds)(dice)
            due.append((moment, order, request_of(order)))
        else:
            kind = dice.choice(list(READS) if number % 10 else WRITES)
            due.append((moment, kind, request_for(kind, dice.choice(crowd), dice)))
    return due


def run_load(site, crowd, seconds, rate, club=None, patience=GIVE_UP_SECONDS):
    """Each request's kind, status and milliseconds, and the seconds that they all took."""
    due = timetable(crowd, seconds, rate, club)
    start, answers = time.perf_counter() + 0.5, []

    def keep_sending(_):
        with connect(site) as client, suppress(IndexError):
            while True:
                moment, kind, request = due.popleft()
                time.sleep(max(0, start + moment - time.perf_counter()))
                in_time = time.perf_counter() < start + seconds + patience
                status = send(client, request) if in_time else "never sent"
                if isinstance(kind, Order):
                    club.done += [kind] if status in SUCCESS else []
                    kind = kind.kind
                answers.append((kind, status, (time.perf_counter() - start - moment) * 1000))

    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(keep_sending, range(CLIENTS)))
    return answers, time.perf_counter() - start


def errors_in(answers):
    return Counter((kind, status) for kind, status, _ in answers if status not in SUCCESS)


def slowest_twentieth(answers):
    return quantiles([ms for *_, ms in answers], n=20)[-1]


def summed(site, measure):
    """Over the server and all that it has started, some of which may end meanwhile."""
    total = 0
    for process in [site.server, *site.server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += measure(process)
    return total


def cpu_seconds(site):
    """With that of any children that have ended."""
    return summed(site, lambda process: sum(process.cpu_times()[:4]))


def megabytes(site):
    """Resident memory, summed: pages that the processes share are counted for each of them."""
    return summed(site, lambda process: process.memory_info().rss) / 1e6


def warm_up(site, crowd):
    """Each process compiles its templates once. That is no part of a steady load."""
    dice = random.Random(0)
    for player in crowd[: len(GAMES)] * 2:
        with connect(site) as client:
            for kind in READS:
                assert send(client, request_for(kind, player, dice)) == 200, site.log


def worker_seconds(site):
    return sum(sum(worker.cpu_times()[:4]) for worker in site.children("worker"))


def measure_load(site, crowd, seconds, rate, club):
    clocks = (lambda: cpu_seconds(site), lambda: worker_seconds(site), time.process_time)
    before = [clock() for clock in clocks]
    answers, took = run_load(site, crowd, seconds, rate, club)
    cpu, worker, own = (clock() - then for clock, then in zip(clocks, before, strict=True))
    errors = errors_in(answers)
    figure(f"Requests, from {CLIENTS} clients at {rate} a second", len(answers))
    figure("  answered each second", len(answers) / took)
    figure("  errors", errors.total(), at_most=0)
    for (kind, status), number in errors.items():
        figure(f"    {kind}: {status}", number)
    figure("  “database is locked” in the log", site.log.count("is locked"), at_most=0)
    figure("  median", median(ms for *_, ms in answers), "ms")
    figure("  95th percentile", slowest_twentieth(answers), "ms", at_most=TARGET_MS)
    figure("  the web processes' CPU time for each", (cpu - worker) / len(answers) * 1e3, "ms")
    figure("  the worker's CPU time for each", worker / len(answers) * 1e3, "ms")
    figure("  the clients' CPU time for each", own / len(answers) * 1e3, "ms")
    figure("Memory of the server and its worker after that", megabytes(site), "MB", at_most=400)
    faults = club.faults()
    for label, value in club.work().items():
        figure(label, value)
    for label, value in faults.items():
        figure(label, value, at_most=0)


def highest_rate(site, crowd, seconds):
    """By bisection, the highest that had no errors and 95% in time. Nothing, if none did."""
    held, low, high = 0, LOWEST_RATE, HIGHEST_RATE
    for _ in range(TRIALS):
        rate = (low + high) // 2
        answers, _ = run_load(site, crowd, seconds, rate, patience=1)
        if errors_in(answers) or slowest_twentieth(answers) > TARGET_MS:
            high = rate
        else:
            held = low = rate
    return held


def measure_heavy_work(site, player):
    """Both web processes print, while the worker forecasts."""
    fleet, apis = player["fleets"][0], [site.api(player["token"]) for _ in range(8)]
    order = {"a": fleet, "b": fleet, "trials": 200}
    study = f"forecasts/{created(apis[0].post('forecasts/', json=order))['id']}/"

    def work():
        for api in apis:
            api.get(f"fleets/{fleet}/cards/").raise_for_status()
        wait_for(lambda: apis[0].get(study).json()["percent"] == 100)

    sizes = []
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        # Sampled throughout, since the process that prints lasts only as long as its PDF.
        wait_for(lambda: sizes.append(megabytes(site)) or working.done())
        working.result()
    figure("  at most, with PDFs and a forecast as well", max(sizes), "MB", at_most=400)
    if psutil.LINUX:
        shares = summed(site, lambda process: process.memory_full_info().pss)
        figure("  the same, with shared pages counted once", shares / 1e6, "MB")


def measure_growth(*sites, repeats=30):
    """The two sites take turns, so that the machine's moods fall on both alike.

    The last players read, because on the larger site the first have a club's work to show.
    """
    dice = random.Random(1)
    for kind in PAGES:
        times = [[], []]
        with connect(sites[0][0]) as one, connect(sites[1][0]) as other:
            for number in range(repeats):
                for client, (_, crowd), taken in zip((one, other), sites, times, strict=True):
                    request = request_for(kind, crowd[-1 - number % len(GAMES)], dice)
                    start = time.perf_counter()
                    assert send(client, request) == 200
                    taken.append((time.perf_counter() - start) * 1000)
        tenth, whole = map(median, times)
        label = f"Page, {kind}: {whole:.0f} ms; with a tenth of the data, {tenth:.0f} ms"
        figure(label, whole / tenth, "×", at_most=1.5)


def hide_development_tools(site):
    """Django and DRF load these if they can, at 7 MB a process. A host has none of them."""
    (folder := site.folder / "hidden").mkdir()
    for name in ("jinja2", "pygments", "requests"):
        (folder / f"{name}.py").write_text("raise ImportError")
    site.environment["PYTHONPATH"] += f"{os.pathsep}{folder}"


def crowded(site, players, *options):
    site.run("migrate", "--demo")
    crowd = site.fill(players, FLEETS_EACH, REPORTS_EACH)
    site.serve(*options)
    warm_up(site, crowd)
    return site, crowd


def measure_site(postgres, players, seconds, rate, alone):
    sizes = (
        f"{players:,} users, {players * FLEETS_EACH:,} fleets, {players * REPORTS_EACH:,} reports"
    )
    heading(f"Load on {'PostgreSQL' if postgres else 'SQLite'}: {sizes}")
    with new_mailbox() as mail, new_site(postgres=postgres, READYROOM_MAIL=mail.address) as site:
        hide_development_tools(site)
        _, crowd = whole = crowded(site, players)
        club = ClubWork(site, crowd[:CLUB_PLAYERS], mail)
        club.measure_next(stock_fleet())
        measure_load(site, crowd, seconds, rate, club)
        measure_heavy_work(site, crowd[0])
        if alone:
            return
        with new_site(postgres=postgres) as small:
            measure_growth(crowded(small, max(players // 10, len(GAMES))), whole)
        trial = max(1, seconds // 3)
        label = f"Highest rate that holds for {trial} s"
        figure(label, highest_rate(*whole, trial), "/s", at_least=RATE)
    with released_site(postgres=postgres) as site:
        figure(f"  at commit {RELEASE}", highest_rate(*crowded(site, players), trial), "/s")


def measure_reports():
    from battles.models import Battle

    heading("Stored reports, 4 against 4: the largest of 20")
    for rules in GAMES.values():
        a, b = (
            replace(f, ships=(f.ships * 4)[:4], points_limit=None) for f in rules.stock.fleets[:2]
        )
        reports = (fight(prepare(rules, a, b), seed) for seed in range(20))
        largest = max(len(Battle.of(report, None).packed_report) for report in reports)
        figure(rules.name, largest / 1000, "KB", at_most=20)


@click.command(context_settings={"show_default": True})
@click.option("--players", type=click.IntRange(8), default=PLAYERS)
@click.option("--seconds", default=SECONDS)
@click.option("--rate", default=RATE, help="Requests a second.")
@click.option("--only", type=click.Choice(["sqlite", "postgresql"]), help="One database.")
@click.option("--alone", is_flag=True, help="Leave out growth, the highest rate and the release.")
def main(players, seconds, rate, only, alone):
    """Load a site on SQLite, and on PostgreSQL too if DATABASE_URL is set."""
    print(f"\n{psutil.cpu_count()} cores, shared by the server, the database and the clients.")
    for postgres in (False, True) if POSTGRES else (False,):
        if only in (None, "postgresql" if postgres else "sqlite"):
            measure_site(postgres, players, seconds, rate, alone)
    if not alone:
        with scratch_site():
            measure_reports()


if __name__ == "__main__":
    main()
