"""One player's pages on a real server, while another does the heaviest legal thing of each kind.

python -m tests.benchmarks.stalls [PERCENT [KIND…]]

PERCENT scales down how much the heavy player asks for. The other asks for a page five times a
second, each timed from when it was due, and one request in ten is an edit.
"""

import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from itertools import count, cycle, islice
from statistics import quantiles

import psutil
from msgspec.structs import replace
from PIL import Image

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import MAX_SHIPS
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.sampling import random_fleet
from battles.engine.registry import GAMES
from tests.benchmarks.report import figure, heading
from tests.fleet.exchange.archives import big_archive
from tests.fleet.hosting.rig import created, new_site

RATE, AT_ONCE = 5, 12
HANGING, MOST_THINGS, MOST_PILOTS, MOST_TRIALS = 50, 10_000, 2000, 10_000
CSRF = "c" * 32
PAGES = ("/", "/fleets/", "/fleets/{fleet}/", "/battles/{battle}/", "/pilots/", "/hangar/")


class Player:
    def __init__(self, site, known):
        self.site, self.known = site, known
        cookies = {"sessionid": known["session"], "csrftoken": CSRF}
        self.browser = site.client(cookies=cookies, headers={"X-CSRFToken": CSRF}, timeout=900)
        self.api = site.api(known["token"], timeout=900)


def at_once(action, things):
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(action, things))


def expect(status, reply):
    assert reply.status_code == status, f"{reply.url}: {reply.status_code} {reply.text[-2000:]}"
    return reply


def saved(image, kind, **options):
    image.save(out := BytesIO(), kind, **options)
    return out.getvalue()


class Heavy(Player):
    """Each of KINDS gets ready, and returns what is to be done while the other is timed."""

    def __init__(self, site, known, percent):
        super().__init__(site, known)
        self.percent = percent
        armadas = (random_fleet(rules, Dice(1), MAX_SHIPS) for rules in GAMES.values())
        files = (write_fleet(replace(each, points_limit=None)) for each in armadas)
        self.fleets = [created(self.api.post("fleets/import/", json=file))["id"] for file in files]

    def some(self, most):
        return max(1, most * self.percent // 100)

    def _dozen(self, things):
        return list(islice(cycle(things), self.some(AT_ONCE)))

    def _get_all(self, urls):
        return lambda: at_once(lambda url: expect(200, self.browser.get(url)), self._dozen(urls))

    def uploads(self):
        """50 uploads hang until they time out"""

        def hang():
            with self.site.hanging_uploads(HANGING) as uploads:
                assert {upload.recv(12) for upload in uploads} == {b"HTTP/1.1 408"}

        return hang

    def pictures(self):
        """A dozen 64-megapixel PNGs and 25-megapixel WebPs"""
        png = saved(Image.new("RGBA", (9248, 6936)), "PNG", compress_level=1)
        webp = saved(Image.new("RGBA", (5000, 5000)), "WEBP", lossless=True, method=0, quality=0)

        def send(picture):
            design = {"name": "Sitter", "speed": 3, "durability": 3, "combat": 1}
            form = {"data": design, "files": {"picture": ("photo", picture)}}
            reply = expect(302, self.browser.post("/designs/new/eagles/", **form))
            expect(200, self.browser.get(f"{reply.headers['Location']}picture/"))

        return lambda: at_once(send, self._dozen([png, webp]))

    def pdfs(self):
        """A dozen 50-ship PDFs"""
        return self._get_all([f"/cards/fleets/{fleet}/cards.pdf" for fleet in self.fleets])

    def cards(self):
        """A dozen cards as PNG"""
        return self._get_all([f"/cards/fleets/{fleet}/1.png" for fleet in self.fleets])

    def battles(self):
        """A dozen battles of 50 against 50"""

        def fight(fleet):
            created(self.api.post("battles/", json={"a": fleet, "b": fleet}))

        return lambda: at_once(fight, self._dozen(self.fleets))

    def matches(self):
        """A dozen matches of 50 against 50, finished by the computer"""

        def finish(fleet):
            order = {"a": fleet, "b": fleet, "opponent": "computer"}
            match = created(self.api.post("matches/", json=order))["id"]
            self.api.post(f"matches/{match}/finish/").raise_for_status()

        return lambda: at_once(finish, self._dozen(self.fleets))

    def forecasts(self):
        """Three forecasts of 50 against 50, for their first 20 s"""

        def forecast():
            orders = [{"a": fleet, "b": fleet, "trials": MOST_TRIALS} for fleet in self.fleets]
            studies = [created(self.api.post("forecasts/", json=order))["id"] for order in orders]
            time.sleep(self.some(20))
            for study in studies:
                self.api.post(f"forecasts/{study}/cancel/").raise_for_status()

        return forecast

    def sheets(self):
        """A dozen rosters of 2,000 pilots, in and out"""
        rows = (f"Eagles,Pilot {n},Veteran" for n in range(self.some(MOST_PILOTS)))
        file = {"file": ("roster.csv", "\n".join(["game,pilot,skill", *rows]).encode())}

        def send(file):
            return expect(302, self.browser.post("/exchange/rosters/", files=file))

        def there_and_back():
            previews = at_once(send, self._dozen([file]))
            expect(302, self.browser.post(previews[-1].headers["Location"], data={"save": 1}))
            self._get_all(["/exchange/rosters/eagles.xlsx"])()

        return there_and_back

    def archive(self):
        """An archive of 10,000 designs, pilots and fleets, in and out"""
        things = self.some(MOST_THINGS)
        form = {"files": {"file": ("account.zip", big_archive(things, things, things))}}

        def there_and_back():
            expect(302, self.browser.post("/exchange/account/", data={"background": "yes"}, **form))
            while "<progress" in (progress := self.browser.get("/exchange/account/imports/").text):
                time.sleep(1)
            assert "Added" in progress, progress
            expect(200, self.browser.get("/exchange/account/archive.zip"))

        return there_and_back


KINDS = (
    *("uploads", "pictures", "pdfs", "cards", "battles"),
    *("matches", "forecasts", "sheets", "archive"),
)


class Bystander(Player):
    def ask(self, number, due):
        """The status, and the milliseconds since it was due."""
        fleet, battle = self.known["fleets"][0], self.known["battles"][0]
        if number % 10 == 9:
            url = f"/fleets/{fleet}/ships/{self.known['ship']}/"
            move = {"action": random.choice(["up", "down"])}
            reply = self.browser.post(url, data=move, headers={"HX-Request": "true"})
        else:
            reply = self.browser.get(PAGES[number % len(PAGES)].format(fleet=fleet, battle=battle))
        return reply.status_code, (time.perf_counter() - due) * 1000

    def print_cards(self):
        start = time.perf_counter()
        expect(200, self.api.get(f"fleets/{self.known['fleets'][0]}/cards/"))
        return (time.perf_counter() - start) * 1000


def megabytes(site):
    total = 0
    for process in [site.server, *site.server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


def measure(label, work, bystander):
    with ThreadPoolExecutor(50) as pool:
        start, asked, sizes = time.perf_counter(), [], []
        working, printing = pool.submit(work), None
        for number in count():
            if working.done() and printing:
                break
            due = start + number / RATE
            time.sleep(max(0, due - time.perf_counter()))
            asked.append(pool.submit(bystander.ask, number, due))
            printing = pool.submit(bystander.print_cards) if number == 2 else printing
            sizes.append(megabytes(bystander.site))
        working.result()
        took = time.perf_counter() - start
    statuses, times = zip(*(each.result() for each in asked), strict=True)
    figure(label, took, "s")
    percentile = quantiles(times, n=20, method="inclusive")[-1]
    figure(f"  another’s {len(times)} requests, 95th percentile", percentile, "ms", at_most=1000)
    figure("  the slowest", max(times), "ms")
    figure("  errors", sum(status != 200 for status in statuses), at_most=0)
    figure("  another’s PDF", printing.result(), "ms")
    figure("  the server’s memory at most", max(sizes), "MB")
    figure("  and afterwards", megabytes(bystander.site), "MB")


def main(percent=100, *kinds):
    heading(f"One player’s heaviest work, at {percent}%, and another’s pages meanwhile")
    with new_site() as site:
        site.run("migrate", "--demo")
        first, second = site.fill(2, 10, 10)
        site.serve()
        heavy, bystander = Heavy(site, first, int(percent)), Bystander(site, second)
        at_once(lambda number: bystander.ask(number, 0), range(4 * len(PAGES)))  # to warm up
        measure("Nothing", lambda: time.sleep(heavy.some(5)), bystander)
        for kind in kinds or KINDS:
            prepare = getattr(heavy, kind)
            measure(prepare.__doc__, prepare(), bystander)


if __name__ == "__main__":
    main(*sys.argv[1:])
