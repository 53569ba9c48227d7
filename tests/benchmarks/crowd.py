"""Fills the site that the environment names with made-up players, and prints who they are.

python -m tests.benchmarks.crowd PLAYERS FLEETS_EACH REPORTS_EACH
"""
# ruff: noqa: E402

import json
import sys
from itertools import cycle, islice

from fleet.site.cli import start_django

start_django()

from django.db import connection, transaction
from django.test import Client

from battles.engine.core.play import fight, prepare
from battles.engine.registry import GAMES
from battles.models import Battle
from battles.ownership import new_id
from fleet.accounts.models import User, issue_token
from fleet.lists.models import Fleet
from fleet.lists.services import import_fleet, launch
from fleet.roster.models import Sortie

REAL_BATTLES = 10


def visibility(number):
    return "public" if number % 10 == 9 else "private"


def more_fleets(first, count):
    ships = list(Fleet.objects.whole().get(pk=first.pk).ships.all())
    fleets = [first]
    for number in range(1, count):
        shared = {"owner": first.owner, "game": first.game, "faction": first.faction}
        fleet = Fleet.objects.create(**shared, name=f"Wing {number}", visibility=visibility(number))
        launch(fleet, [(ship.design, ship.crew) for ship in ships])
        fleets.append(fleet)
    return fleets, ships


def store_reports(user, ships, originals, count):
    """Copies of a few real reports: to the database, they are as heavy as different ones."""
    battles, sorties = [], []
    for number, original in enumerate(islice(cycle(originals), count)):
        columns = {f.attname: getattr(original, f.attname) for f in Battle._meta.fields}
        del columns["created"]
        own = {"id": new_id(), "owner_id": user.pk, "visibility": visibility(number)}
        battles.append(battle := Battle(**columns | own))
        for ship, record in zip(ships, original.report.ships, strict=False):
            flown = {"design": record.design, "fate": record.fate, "kills": record.kills}
            sorties += [
                Sortie(pilot=pilot, battle=battle, ship=record.id, **flown)
                for pilot in ship.crew.values()
            ]
    Battle.objects.bulk_create(battles)
    Sortie.objects.bulk_create(sorties)
    return battles


def enlist(number, rules, originals, fleet_count, report_count):
    user = User.objects.create_user(f"player{number}")
    first = import_fleet(user=user, content=rules.stock.fleets[0])
    fleets, ships = more_fleets(first, fleet_count)
    battles = store_reports(user, ships, originals, report_count)
    (browser := Client()).force_login(user)
    return {
        "game": rules.key,
        "token": issue_token(user=user, label="Benchmark"),
        "session": browser.cookies["sessionid"].value,
        "fleets": [fleet.pk for fleet in fleets],
        "battles": [battle.pk for battle in battles],
        "ship": ships[0].pk,
    }


def real_battles(rules, count):
    setup = prepare(rules, rules.stock.fleets[0], rules.stock.fleets[0])
    return [Battle.of(fight(setup, seed), None) for seed in range(min(count, REAL_BATTLES))]


def fill(players, fleets, reports):
    games = [(rules, real_battles(rules, reports)) for rules in GAMES.values()]
    with transaction.atomic():
        crowd = [enlist(n, *games[n % len(games)], fleets, reports) for n in range(players)]
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would have, as the site grew
    return crowd


if __name__ == "__main__":
    print(json.dumps(fill(*map(int, sys.argv[1:]))))
