"""Every route and command, at a club's usual size and at ten times that, worst first.

    python -m tests.benchmarks.routes

The routes are those of the test of roles. Each method is called by someone who may use it, and
rolled back. A time is the least of three, in processor time. A hold of the write lock is the
longest transaction of a request.
"""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import process_time
from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from battles.engine.core.fleetfile import fleet_json
from battles.engine.registry import GAMES
from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import scratch_site
from tests.fleet.site.doors import DOORS

USUAL = {"fleets": 10, "ships": 5, "reports": 50, "matches": 4, "players": 12, "results": 40}
WORST = 6
PRINTS = re.compile(r"cards:.*(pdf|png|svg|book|deck|unfurl)|api:fleet_cards")
"""The routes that make a PDF or a picture, which have targets of their own."""


class Cost(NamedTuple):
    ms: float
    locked_ms: float
    queries: int
    kilobytes: float


def larger(fleet, ships):
    """The fleet with that many ships, each with a design and a crew of its own."""

    def numbered(thing, number):
        return replace(thing, name=f"{thing.name} {number}")

    copies = (
        replace(
            ship,
            design=numbered(ship.design, number),
            crew={seat: numbered(pilot, number) for seat, pilot in ship.crew.items()},
        )
        for number, ship in enumerate((fleet.ships * ships)[:ships])
    )
    return replace(fleet, ships=tuple(copies), points_limit=None)


def grow(ids, users, size):
    """Add to the owner's collection, and to the ladder and the event."""
    from fleet.campaigns import recompute
    from fleet.campaigns.entries.guests import enter_guests
    from fleet.campaigns.fixtures import life, settling
    from fleet.campaigns.fixtures.line_ups import muster
    from fleet.campaigns.models import Campaign
    from fleet.campaigns.permissions import note
    from fleet.collection.fleets.models import Fleet
    from fleet.collection.fleets.services import import_fleet
    from fleet.collection.fleets.ships import add_ship
    from tests.benchmarks import crowd
    from tests.fleet.play.matches.tables import against

    rules, owner = GAMES["eagles"], users["owner"]
    fleet = Fleet.objects.get(pk=ids["fleet"])
    _, ships = crowd.more_fleets(fleet, size["fleets"])
    crowd.store_reports(owner, ships, crowd.real_battles(rules, 3), size["reports"])
    many = import_fleet(user=owner, content=larger(rules.stock.fleets[0], size["ships"]))
    for ship in many.ships.all()[len(ships) :]:
        add_ship(user=owner, fleet=fleet, design=ship.design, skill=rules.default_rank)
    for _ in range(size["matches"]):
        against(owner)
    stock = Fleet.objects.get(pk=ids["stock"])
    names = [f"Guest {number}" for number in range(size["players"])]
    for campaign in Campaign.objects.filter(pk__in=(ids["event"], ids["campaign"])):
        enter_guests(user=users["organiser"], campaign=campaign, names=names, fleet=stock)
    ladder = Campaign.objects.get(pk=ids["campaign"])
    guests = list(ladder.entries.exclude(guest=""))
    for number in range(size["results"]):
        a, b = (guests[(number + step) % len(guests)] for step in (0, 1))
        fixture = life.begin(ladder, a=a, b=b, scenario=rules.scenarios[0].key)
        sorties = to_builtins(muster(fixture))
        result = settling.new_result(fixture, a=a, b=b, winner=a, sorties=sorties)
        settling.place(result)
        note(result, None, result.news, news=True)
    recompute.recompute(ladder)


def cost_of(send):
    from django.db import connection, transaction

    queries, holds, began = 0, [0.0], []

    def watch(execute, sql, params, many, context):
        nonlocal queries
        if sql.startswith("SAVEPOINT"):
            began.append(process_time())
        elif sql.startswith("RELEASE"):
            holds.append(process_time() - began.pop())
        else:
            queries += 1
        return execute(sql, params, many, context)

    with transaction.atomic():
        with connection.execute_wrapper(watch):
            start = process_time()
            size = len(send().getvalue())
            spent = process_time() - start
        transaction.set_rollback(True)
    return Cost(1000 * spent, 1000 * max(holds), queries, size / 1000)


def walk(times):
    """The cost of each method of each route, in a world of that many times the usual size."""
    from django.test import Client
    from django.urls import reverse
    from rest_framework.test import APIClient

    from fleet.accounts.models import User, issue_token
    from fleet.collection.fleets.models import Fleet
    from tests.world import build_world

    def visit(user):
        (client := Client()).force_login(user)
        return client

    def bot(user):
        (client := APIClient()).default_format = "json"
        client.credentials(HTTP_AUTHORIZATION=f"Token {issue_token(user=user, label='Walk')}")
        return client

    users = {name: User.objects.create_user(name) for name in ("owner", "organiser", "fellow")}
    ids = build_world(**users, visit=visit)
    ids["stock"] = Fleet.objects.stock().filter(game="eagles")[0].pk
    grow(ids, users, {thing: count * times for thing, count in USUAL.items()})
    clients = {name: (visit(user), bot(user)) for name, user in users.items()}

    def filled(text):
        return re.sub(r"\{(\w+)\}", lambda match: str(ids[match[1]]), text)

    costs = {}
    for door in DOORS:
        url = f"{reverse(door.name, args=filled(door.args).split())}?{filled(door.query)}"
        body = json.loads(filled(json.dumps(door.body)))
        for method, roles in door.methods.items():
            if role := next((name for name in users if name in roles), None):
                send = getattr(clients[role][door.name.startswith("api:")], method)
                send = partial(send, url, *([] if method == "get" else [body]))
                name = f"{method.upper()} {door.name} {door.args}"
                costs[name] = min(cost_of(send) for _ in range(3))
    return costs


def routes():
    from django.db import transaction

    sizes = []
    for times in (1, 10):
        with transaction.atomic():
            sizes.append(walk(times))
            transaction.set_rollback(True)
    usual, large = sizes
    pages = {name: cost for name, cost in large.items() if not PRINTS.search(name)}
    more = {name: cost.queries - usual[name].queries for name, cost in large.items()}
    growth = {name: cost.ms / usual[name].ms for name, cost in pages.items() if cost.ms > 50}
    for title, figures, unit, most in (
        ("processor time", {name: cost.ms for name, cost in pages.items()}, "ms", 300),
        ("hold of the lock", {name: cost.locked_ms for name, cost in large.items()}, "ms", 200),
        ("queries beyond those at the usual size", more, "", 10),
        ("size of reply", {name: cost.kilobytes for name, cost in pages.items()}, "KB", None),
        ("growth in time", growth, "×", None),
    ):
        heading(f"The worst of {len(large)} calls at ten times the usual size: {title}")
        for name in sorted(figures, key=figures.get, reverse=True)[:WORST]:
            figure(name, figures[name], unit, at_most=most)


def seconds_of(*words, **options):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before, command = spent(), [sys.executable, "-m", "fleet.site.cli", *map(str, words)]
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(command, check=True, **(quiet | options))
    return spent() - before


def commands(folder):
    """Time the commands that need no database, except `balance`."""
    fleet, report, pdf = (Path(folder, name) for name in ("fleet.json", "report.json", "out.pdf"))
    for ships in (USUAL["ships"], 10 * USUAL["ships"]):
        heading(f"Commands, with fleets of {ships} ships (processor time)")
        fleet.write_text(fleet_json(larger(GAMES["eagles"].stock.fleets[0], ships)), "utf-8")
        with report.open("w") as out:
            figure("battle", seconds_of("battle", fleet, fleet, "--json", stdout=out), "s")
        for words in (
            ("verify", report),
            ("price", fleet),
            ("convert", fleet),
            ("cards", fleet, "-o", pdf),
            ("forecast", fleet, fleet, "--trials", 20),
        ):
            figure(words[0], seconds_of(*words), "s")
    figure("matchups", seconds_of("matchups"), "s")
    figure("rulebook", seconds_of("rulebook", "eagles", "-o", pdf), "s")


def host_commands(folder):
    """Time these on the demo. `starting` and `load` time `serve` and `worker`."""
    heading("A host's commands, on the demo (processor time)")
    ours = ("DATABASE_URL", "DJANGO_", "READYROOM_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    env |= {"READYROOM_DATA": str(Path(folder, "site")), "READYROOM_SIGNUP": "invite"}
    backup = Path(folder, "backup.zip")
    for words in (
        ("migrate", "--demo"),
        ("check",),
        ("admin", "ada"),
        ("password", "ada"),
        ("token", "ada"),
        ("invite",),
        ("backup", backup),
        ("restore", backup, "--force"),
    ):
        figure(words[0], seconds_of(*words, env=env, input=b"a long walk to the hangar\n"), "s")


def main():
    with scratch_site():
        routes()
    with tempfile.TemporaryDirectory() as folder:
        commands(folder)
        host_commands(folder)


if __name__ == "__main__":
    main()
