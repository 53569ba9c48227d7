"""A real server under load, on loopback: errors, latency, growth and memory.

python -m tests.benchmarks.load [PLAYERS [SECONDS [RATE]]]

Requests are due at random moments, drawn beforehand, and each is timed from when it was due.
So a slow server cannot ease its own load, and time spent queueing counts against it.
"""

import random
import sys
import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import httpx
import psutil
from msgspec.structs import replace

from battles.engine.core.play import fight, prepare
from battles.engine.registry import GAMES
from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import scratch_site
from tests.fleet.hosting.rig import POSTGRES, created, new_site, stock_fleet, wait_for

PLAYERS, FLEETS_EACH, REPORTS_EACH = 1000, 10, 50
CLIENTS, RATE, SECONDS = 50, 100, 30
GIVE_UP_SECONDS = 30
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
WRITES = ("import a fleet", "fight a battle", "edit a fleet")
FILES = {game: stock_fleet(game=game) for game in GAMES}


def request_for(kind, player, dice):
    """The arguments of one request."""
    fleet, battle = dice.choice(player["fleets"]), dice.choice(player["battles"])
    headers = {
        "Authorization": f"Token {player['token']}",
        "Cookie": f"sessionid={player['session']}; csrftoken={CSRF}",
        "X-CSRFToken": CSRF,
    }
    post = {"method": "POST", "headers": headers}
    match kind:
        case "import a fleet":
            return {**post, "url": "/api/v1/fleets/import/", "json": FILES[player["game"]]}
        case "fight a battle":
            return {**post, "url": "/api/v1/battles/", "json": {"a": fleet, "b": fleet}}
        case "edit a fleet":
            headers["HX-Request"] = "true"
            url = f"/fleets/{player['fleets'][0]}/ships/{player['ship']}/"
            return {**post, "url": url, "data": {"action": dice.choice(["up", "down"])}}
    url = READS[kind].format(fleet=fleet, battle=battle)
    return {"method": "GET", "url": url, "headers": headers}


def timetable(crowd, seconds, rate):
    """Exactly one request in ten is a write, and each is a different player's, at random."""
    dice = random.Random(1)
    moments = sorted(dice.uniform(0, seconds) for _ in range(seconds * rate))
    kinds = [dice.choice(list(READS) if n % 10 else WRITES) for n in range(len(moments))]
    return deque(
        (moment, kind, request_for(kind, dice.choice(crowd), dice))
        for moment, kind in zip(moments, kinds, strict=True)
    )


def run_load(site, crowd, seconds, rate):
    """Each request's kind, status and milliseconds, and the seconds that they all took."""
    due, clients = timetable(crowd, seconds, rate), [site.client() for _ in range(CLIENTS)]
    start, answers = time.perf_counter() + 0.5, []

    def send(client):
        while True:
            try:
                moment, kind, request = due.popleft()
            except IndexError:
                return
            time.sleep(max(0, start + moment - time.perf_counter()))
            status = "never sent"
            if time.perf_counter() < start + seconds + GIVE_UP_SECONDS:
                try:
                    status = client.request(**request).status_code
                except httpx.TransportError as error:
                    status = type(error).__name__
            answers.append((kind, status, (time.perf_counter() - start - moment) * 1000))

    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(send, clients))
    return answers, time.perf_counter() - start


def family(site):
    return [site.server, *site.server.children(recursive=True)]


def cpu_seconds(site):
    return sum(sum(process.cpu_times()[:2]) for process in family(site))


def megabytes(site):
    """Resident memory, summed: pages that the processes share are counted for each of them."""
    return sum(process.memory_info().rss for process in family(site)) / 1e6


def measure_load(site, crowd, seconds, rate):
    cpu = cpu_seconds(site)
    answers, took = run_load(site, crowd, seconds, rate)
    errors = Counter((kind, status) for kind, status, _ in answers if status not in (200, 201))
    times = [ms for *_, ms in answers]
    figure(f"Requests, from {CLIENTS} clients at {rate} a second", len(answers))
    figure("  answered each second", len(answers) / took)
    figure("  errors", errors.total(), at_most=0)
    for (kind, status), number in errors.items():
        figure(f"    {kind}: {status}", number)
    figure("  “database is locked” in the log", site.log.count("is locked"), at_most=0)
    figure("  median", median(times), "ms")
    figure("  95th percentile", quantiles(times, n=20)[-1], "ms", at_most=300)
    figure("  the server's CPU time for each", (cpu_seconds(site) - cpu) / len(times) * 1e3, "ms")
    figure("Memory of the server and its worker after that", megabytes(site), "MB", at_most=400)


def measure_heavy_work(site, player):
    """Both web processes print, while the worker forecasts."""
    fleet, apis = player["fleets"][0], [site.api(player["token"]) for _ in range(8)]
    order = {"a": fleet, "b": fleet, "trials": 200}
    study = f"forecasts/{created(apis[0].post('forecasts/', json=order))['id']}/"
    sizes = []
    for api in apis:
        api.get(f"fleets/{fleet}/cards/").raise_for_status()
        sizes.append(megabytes(site))
    wait_for(lambda: sizes.append(megabytes(site)) or apis[0].get(study).json()["percent"] == 100)
    figure("  at most, with PDFs and a forecast as well", max(sizes), "MB", at_most=400)
    if psutil.LINUX:
        shares = sum(process.memory_full_info().pss for process in family(site))
        figure("  the same, with shared pages counted once", shares / 1e6, "MB")


def measure_growth(*sites, repeats=30):
    """The two sites take turns, so that the machine's moods fall on both alike."""
    clients, dice = [(site.client(), crowd) for site, crowd in sites], random.Random(1)
    for kind in PAGES:
        times = [[], []]
        for number in range(repeats):
            for (client, crowd), taken in zip(clients, times, strict=True):
                request = request_for(kind, crowd[number % len(GAMES)], dice)
                start = time.perf_counter()
                client.request(**request).raise_for_status()
                taken.append((time.perf_counter() - start) * 1000)
        tenth, whole = map(median, times)
        label = f"Page, {kind}: {whole:.0f} ms; with a tenth of the data, {tenth:.0f} ms"
        figure(label, whole / tenth, "×", at_most=1.5)


def crowded(site, players):
    site.run("migrate", "--demo")
    crowd = site.fill(players, FLEETS_EACH, REPORTS_EACH)
    site.serve()
    return site, crowd


def measure_site(postgres, players, seconds, rate):
    sizes = (
        f"{players:,} users, {players * FLEETS_EACH:,} fleets, {players * REPORTS_EACH:,} reports"
    )
    heading(f"Load on {'PostgreSQL' if postgres else 'SQLite'}: {sizes}")
    with new_site(postgres=postgres) as site:
        whole = crowded(site, players)
        with new_site(postgres=postgres) as small:
            measure_growth(crowded(small, max(players // 10, len(GAMES))), whole)
        measure_load(*whole, seconds, rate)
        measure_heavy_work(site, whole[1][0])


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


def main(players=PLAYERS, seconds=SECONDS, rate=RATE):
    print(f"\n{psutil.cpu_count()} cores, shared by the server, the database and the clients.")
    for postgres in (False, True) if POSTGRES else (False,):
        measure_site(postgres, players, seconds, rate)
    with scratch_site():
        measure_reports()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
