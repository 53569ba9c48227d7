"""Kills a busy site with SIGKILL, over and over, and then counts what was lost or done twice."""

import json
import random
import sys
import threading
import time
from contextlib import suppress
from itertools import count

import httpx
import psutil

from tests.benchmarks.report import figure, heading
from tests.fleet.hosting.club_work import ClubWork, lone_ship, new_mailbox
from tests.fleet.hosting.rig import (
    POSTGRES,
    TASKS,
    created,
    is_gone,
    new_site,
    stock_fleet,
    wait_for,
)
from tests.fleet.hosting.writers import Flyer, Mover

KILLS = 50
PLAYERS = 8
TRIALS, SEED = 100, 7
ARCHIVE = 600
# Five victims and four kinds of work, so that every pair comes round.
VICTIMS = ("worker", "everything", "web", "worker", "server")
UNFINISHED = f"""
    SELECT status, CAST(worker_ids AS text) FROM {TASKS}
    WHERE status IN ('READY', 'RUNNING')
    AND (task_path LIKE '%.fight_%' OR task_path LIKE '%.continue_import'
         OR task_path LIKE '%.measure_further')
"""


class Writer(threading.Thread):
    """Imports, simulates, plays and does a club's work, and remembers what it was told."""

    def __init__(self, site, api, club):
        super().__init__(daemon=True)
        self.flyer = Flyer(site, api)
        self.club, self.order, self.dice = club, None, random.Random(2)
        self.api, self.stopping, self.resting = api, False, False
        self.fleets, self.battles, self.errors = {}, {}, []

    def run(self):
        for number in count():
            if self.stopping and not self.order:
                return
            if self.resting:
                time.sleep(0.05)
                continue
            try:
                self.do_club_work()
                self.write(stock_fleet(name=f"Flight {number}"))
            except httpx.TransportError:
                time.sleep(0.1)
            except AssertionError as error:
                self.order = None
                self.errors.append(str(error))

    def do_club_work(self):
        """An order that got no answer is sent again, as a phone's would be."""
        kinds = self.club.kinds
        self.order = self.order or kinds[len(self.club.done) % len(kinds)](self.dice)
        self.club.send(self.order)
        self.order = None

    def write(self, content):
        fleet = created(self.api.post("fleets/import/", json=content))["id"]
        self.fleets[fleet] = content
        battle = created(self.api.post("battles/", json={"a": fleet, "b": fleet}))
        self.battles[battle["id"]] = battle["outcome"]["winner"]
        for _ in range(3):
            self.flyer.answer()

    def lost(self):
        fleets = (self.api.get(f"fleets/{pk}/export/").json() for pk in self.fleets)
        reports = (self.api.get(f"battles/{pk}/report/").json() for pk in self.battles)
        winners = (report.get("outcome", {"winner": "lost"})["winner"] for report in reports)
        told = [*self.fleets.values(), *self.battles.values()]
        return sum(a != b for a, b in zip([*fleets, *winners], told, strict=True))


class Ordeal:
    def __init__(self, site, mailbox):
        self.site, self.dice = site, random.Random(1)
        site.serve()
        crowd = site.fill(PLAYERS)
        self.players = [site.api(player["token"]) for player in crowd]
        self.mover, self.half_shown = Mover(site, crowd[-1]["session"], ARCHIVE), 0
        self.organiser = self.players[0]
        self.fleets = [self.new_fleet(api, "Entry") for api in self.players]
        self.club = ClubWork(site, crowd, mailbox)
        self.writer = Writer(site, site.api(site.token("writer")), self.club)
        self.forecasts, self.campaigns, self.lone_ships = [], [], map(lone_ship, count())

    def new_fleet(self, api, name):
        return created(api.post("fleets/import/", json=stock_fleet(name=name)))["id"]

    def start_forecast(self):
        """The same trials each time. A new name keeps the lab from reusing its answer."""
        api = self.players[len(self.forecasts) % PLAYERS]
        fleet = self.new_fleet(api, f"Forecast {len(self.forecasts)}")
        order = {"a": fleet, "b": fleet, "trials": TRIALS, "seed": SEED}
        self.forecasts.append((api, created(api.post("forecasts/", json=order))["id"]))

    def start_round(self):
        terms = {"name": "Ordeal", "game": "eagles", "format": "swiss", "surcharges": False}
        campaign = created(self.organiser.post("campaigns/", json=terms))
        path = f"campaigns/{campaign['id']}/"
        for api, fleet in zip(self.players, self.fleets, strict=True):
            entry = {"fleet": fleet, "invite": campaign["invite"]}
            created(api.post(f"{path}entries/", json=entry))
        created(self.organiser.post(f"{path}rounds/", json={"number": 1}))
        self.organiser.post(f"{path}resolve/", json={"number": 1}).raise_for_status()
        self.campaigns.append(path)

    def start_measurement(self):
        self.club.measure_next(next(self.lone_ships))
        self.club.send(self.club.enter(self.dice))

    def start_import(self):
        wait_for(lambda: not self.mover.running(), 180)
        self.mover.start()

    def worker_is_ready(self):
        """The last thing that it does before it takes tasks is to lower its priority."""
        ours = self.site.server.nice()
        return any(worker.nice() >= min(ours + 1, 19) for worker in self.site.children("worker"))

    def worker_is_at_it(self):
        """Also true if it has already finished, so that the wait always ends."""
        tasks = self.site.query(UNFINISHED)
        ours = [f':{worker.pid}"]' for worker in self.site.children("worker")]
        running = any(status == "RUNNING" and ids.endswith(tuple(ours)) for status, ids in tasks)
        return running or all(status != "READY" for status, _ in tasks)

    def kill(self, victim):
        site = self.site
        family = [site.server, *site.server.children(recursive=True)]
        whole_site = victim in ("everything", "server")
        doomed = {"everything": family, "server": family[:1]}.get(victim) or site.children(victim)
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_for(lambda: all(map(is_gone, family if whole_site else doomed)))
        self.half_shown += self.mover.half_shown()
        self.writer.resting = True  # which leaves the cores to the processes that are starting
        if whole_site:
            site.server.wait()
            site.serve()
        wait_for(lambda: site.health() == 200 and self.worker_is_ready(), 180)
        self.writer.resting, written = False, len(self.writer.fleets)
        wait_for(lambda: len(self.writer.fleets) > written + 1)

    def run(self, kills):
        starts = (self.start_import, self.start_measurement, self.start_forecast, self.start_round)
        self.club.measure_next(lone_ship(0))
        self.writer.start()
        for number in range(kills):
            (start := starts[number % len(starts)])()
            wait_for(self.worker_is_at_it, 180)
            time.sleep(self.dice.uniform(0, 0.5 if start == self.start_import else 0.02))
            self.kill(VICTIMS[number % len(VICTIMS)])
        self.writer.stopping = True
        self.writer.join()
        wait_for(lambda: not self.site.query(UNFINISHED), 600)

    def wrong_forecasts(self):
        (file := self.site.folder / "fleet.json").write_text(json.dumps(stock_fleet()))
        alone = self.site.run("forecast", file, file, "--trials", TRIALS, "--seed", SEED, "--json")
        right = json.loads(alone.stdout)
        answers = [api.get(f"forecasts/{pk}/").json()["result"] for api, pk in self.forecasts]
        counts = ("trials", "a", "b", "draws")
        return sum(any(answer[key] != right[key] for key in counts) for answer in answers)

    def wrong_rounds(self):
        def is_right(path):
            results = self.organiser.get(f"{path}results/").json()["results"]
            table = self.organiser.get(f"{path}standings/").json()["results"]
            played = [row["wins"] + row["draws"] + row["losses"] for row in table]
            return len(results) == PLAYERS // 2 and played == [1] * PLAYERS

        return sum(not is_right(path) for path in self.campaigns)

    def work(self):
        again = f"{TASKS} WHERE CAST(worker_ids AS text) LIKE '%,%'"
        return {
            "Acknowledged writes": len(self.writer.fleets) + len(self.writer.battles),
            "Acknowledged answers in battles": len(self.writer.flyer.answers),
            "Archives imported": len(self.mover.names),
            "Forecasts": len(self.forecasts),
            "Rounds resolved": len(self.campaigns),
            **self.club.work(),
            "Tasks run again after their worker died": self.site.count(again),
        }

    def faults(self):
        size = len(stock_fleet()["ships"])
        ships = "SELECT count(*) FROM lists_ship WHERE fleet_id = fleet.id"
        halves = f"lists_fleet AS fleet WHERE name LIKE 'Flight %' AND ({ships}) <> {size}"
        simulated = "campaigns_result WHERE kind = 'engine'"
        fought = self.site.count("battles_battle WHERE owner_id IS NULL")
        return {
            "Acknowledged writes lost": self.writer.lost(),
            "Writes answered with an error": len(self.writer.errors),
            "Fleets half stored": self.site.count(halves),
            "Acknowledged answers lost": self.writer.flyer.lost(),
            "Battles that cannot be replayed": self.writer.flyer.broken(),
            "Archives seen half imported after a kill": self.half_shown,
            "Archives with something missing or doubled": self.mover.not_whole(),
            "Rows and files that imports left behind": self.mover.leftovers(),
            "Tasks failed": self.site.count(f"{TASKS} WHERE status = 'FAILED'"),
            "Forecasts that differ from an undisturbed one": self.wrong_forecasts(),
            "Rounds with a battle missing or counted twice": self.wrong_rounds(),
            "Round battles stored with no result": fought - self.site.count(simulated),
            **self.club.faults(),
        }


def endure(kills, postgres):
    """The work that was done, and the faults that were found."""
    with (
        new_mailbox() as mail,
        new_site(postgres=postgres, READYROOM_RATE_SCALE="0", READYROOM_MAIL=mail.address) as site,
    ):
        ordeal = Ordeal(site, mail)
        try:
            ordeal.run(kills)
        finally:
            ordeal.writer.stopping, ordeal.writer.order = True, None
        return ordeal.work(), ordeal.faults()


def main(kills=KILLS):
    for postgres in (False, True) if POSTGRES else (False,):
        heading(f"{kills} SIGKILLs, on {'PostgreSQL' if postgres else 'SQLite'}")
        work, faults = endure(kills, postgres)
        for label, value in work.items():
            figure(label, value)
        for label, value in faults.items():
            figure(label, value, at_most=0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
