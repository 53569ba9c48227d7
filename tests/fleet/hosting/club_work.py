"""A club's writes, for a real site under strain, and a count of those lost or done twice.

Reports give notices, which are mailed. Entries are measured. Operations go on, battle by battle.
"""

import re
from collections import Counter
from contextlib import contextmanager
from email import message_from_bytes, policy
from itertools import count
from typing import NamedTuple

from aiosmtpd.controller import Controller
from msgspec.structs import replace

from battles.engine.core.fleetfile import write_fleet
from battles.engine.registry import GAMES
from tests.fleet.hosting.rig import TASKS, created, free_port, stock_fleet, wait_for

LADDER_SIZE = 8
ENDLESS = {
    "format": "readyroom.operation",
    "version": 1,
    "game": "eagles",
    "name": "The Long Patrol",
    "chapters": [
        {
            "key": "patrol",
            "title": "Patrol",
            "mission": "dogfight",
            "enemy": {"name": "Raiders", "fleet": stock_fleet(1)},
            "won": {"next": "home"},
            "lost": {"next": "home"},
            "drew": {"next": "patrol"},
        }
    ],
    "endings": [{"key": "home", "title": "Home", "victory": True}],
}
UNFINISHED = f"""
    SELECT 1 FROM {TASKS} WHERE status IN ('READY', 'RUNNING')
    AND (task_path LIKE '%.measure_further' OR task_path LIKE '%.mailing.%')
"""


class Order(NamedTuple):
    """A write to the API that is safe to send again. Its `key` finds what it stored."""

    kind: str
    key: str
    token: str
    route: str
    body: dict


class Mailbox:
    """Stands in for a mail server, and counts the mentions of each fixture."""

    def __init__(self):
        self.port, self.fixtures = free_port(), Counter()
        self.address = f"smtp://127.0.0.1:{self.port}"

    async def handle_DATA(self, server, session, envelope):
        text = message_from_bytes(envelope.content, policy=policy.default).get_content()
        self.fixtures.update(re.findall(r"/fixtures/(\w{12})/", text))
        return "250 OK"


@contextmanager
def new_mailbox():
    server = Controller(mailbox := Mailbox(), "127.0.0.1", mailbox.port)
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()


class ClubWork:
    """Each player is in a ladder, and has an operation. Whoever sends an order notes it `done`."""

    def __init__(self, site, players, mailbox):
        self.site, self.mailbox, self.numbers, self.done = site, mailbox, count(), []
        self.apis = {player["token"]: site.api(player["token"]) for player in players}
        tokens = list(self.apis)
        self.organiser = tokens[0]
        self.fleets = {token: self.add(token, "fleets/import", stock_fleet()) for token in tokens}
        self.operations = [self.open_operation(token) for token in tokens]
        ladders = len(tokens) // LADDER_SIZE
        self.ladders = [self.open_ladder(tokens[number::ladders]) for number in range(ladders)]
        self.kinds = (self.report, self.enter, self.fly)

    def add(self, token, route, body):
        return created(self.apis[token].post(f"{route}/", json=body))["id"]

    def get(self, token, route):
        return self.apis[token].get(f"{route}/").raise_for_status().json()

    def open_campaign(self, token, format, **terms):
        terms = {"name": "Busy", "game": "eagles", "format": format, "surcharges": False} | terms
        return f"campaigns/{self.add(token, 'campaigns', terms)}"

    def join(self, token, campaign, **more):
        return self.add(token, f"{campaign}/entries", {"fleet": self.fleets[token], **more})

    def open_ladder(self, tokens):
        """Its organiser does not play, so that every report waits for the other player."""
        organiser, *players = tokens
        invite = self.get(organiser, ladder := self.open_campaign(organiser, "ladder"))["invite"]
        return ladder, [(token, self.join(token, ladder, invite=invite)) for token in players]

    def open_operation(self, token):
        plan = self.add(token, "operations/import", ENDLESS)
        entry = self.join(token, campaign := self.open_campaign(token, "operation", operation=plan))
        [fixture] = self.get(token, f"{campaign}/fixtures")["results"]
        return token, campaign, entry, fixture["b"]

    def measure_next(self, content):
        """Later entries bring this fleet, to a new ladder that measures it."""
        ladder = self.open_campaign(self.organiser, "ladder", game=content["game"], surcharges=True)
        self.measured = ladder, self.add(self.organiser, "fleets/import", content)

    def enter(self, dice):
        (ladder, fleet), name = self.measured, f"Guest {next(self.numbers)}"
        body = {"guest": name, "fleet": fleet}
        return Order("enter a fleet", name, self.organiser, f"{ladder}/entries/", body)

    def report(self, dice):
        ladder, players = dice.choice(self.ladders)
        (token, a), (_, b) = dice.sample(players, 2)
        return self._result("report a battle", token, ladder, a=a, b=b, winner=a)

    def fly(self, dice):
        token, campaign, entry, enemy = dice.choice(self.operations)
        return self._result("fly a chapter", token, campaign, a=entry, b=enemy, winner=None)

    def _result(self, kind, token, campaign, **told):
        key = f"{kind} {next(self.numbers)}"
        return Order(kind, key, token, f"{campaign}/results/", told | {"key": key, "another": True})

    def send(self, order):
        reply = self.apis[order.token].post(order.route, json=order.body)
        assert reply.is_success, reply.text
        self.done.append(order)

    def column(self, sql):
        return Counter(value for (value,) in self.site.query(sql))

    def keys(self, kind):
        return Counter(order.key for order in self.done if order.kind == kind)

    def wrong_operations(self):
        def is_right(token, campaign, entry, _):
            flown = sum(order.route.startswith(campaign) for order in self.done)
            waiting = f"campaigns_fixture WHERE a_id = '{entry}' AND state <> 'settled'"
            steps = self.get(token, f"entries/{entry}/journey")["steps"]
            return len(steps) == flown and self.site.count(waiting) == 1

        return sum(not is_right(*operation) for operation in self.operations)

    def work(self):
        return {
            "Reports, each with a notice and a mail": self.keys("report a battle").total(),
            "Entries measured": self.keys("enter a fleet").total(),
            "Different fleets among them": self.site.count("lab_measured"),
            "Chapters of operations flown": self.keys("fly a chapter").total(),
        }

    def faults(self):
        """This first waits for the worker to finish."""
        wait_for(lambda: not self.site.query(UNFINISHED), 600)
        reports = "FROM campaigns_result AS result WHERE result.key LIKE 'report %'"
        keys, fixtures = (
            self.column(f"SELECT result.{c} {reports}") for c in ("key", "fixture_id")
        )
        notices = self.column("SELECT subject FROM notices_notice WHERE kind = 'confirm'")
        guests = "campaigns_entry WHERE guest LIKE 'Guest %'"
        charged_twice = "CAST(surcharges AS text) LIKE '%], [%'"
        entered = self.column(f"SELECT guest FROM {guests}")
        return {
            "Reports lost or stored twice": unlike(keys, self.keys("report a battle")),
            "Notices lost, repeated or without a report": unlike(notices, fixtures),
            "Notices never mailed, or mailed twice": unlike(self.mailbox.fixtures, fixtures),
            "Entries lost or stored twice": unlike(entered, self.keys("enter a fleet")),
            "Entries left unmeasured": self.site.count(f"{guests} AND surcharge IS NULL"),
            "Entries charged twice": self.site.count(f"{guests} AND {charged_twice}"),
            "Operations with a chapter lost or flown twice": self.wrong_operations(),
        }


def unlike(found, wanted):
    return (found - wanted).total() + (wanted - found).total()


def lone_ship(number):
    """One of a series of different fleets, each as quick to measure as any can be."""
    stock = GAMES["woehammer"].stock
    ships = list({ship.design.name: ship for f in stock.fleets for ship in f.ships}.values())
    return write_fleet(replace(stock.fleets[0], ships=(ships[number % len(ships)],)))
