"""Fills the site that the environment names with made-up players, and prints who they are.

python -m tests.benchmarks.crowd PLAYERS FLEETS_EACH REPORTS_EACH

No two players have a design or a pilot in common, and no two fleets a faction, so a cache of prices
gains nothing here that it would not in a club.
"""
# ruff: noqa: E402

import json
import sys
from itertools import cycle, islice

from fleet.site.cli import start_django

start_django()

from django.db import connection, transaction
from django.test import Client
from msgspec.structs import replace

from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.play import fight, prepare
from battles.engine.registry import GAMES
from battles.models import Battle
from battles.ownership import new_id
from fleet.accounts.models import User, issue_token
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet, Seat, Ship
from fleet.collection.fleets.services import import_fleet
from fleet.collection.pilots.models import Sortie

REAL_BATTLES = 10
# As objects, a quarter of a million of these would take most of the time.
ADD_SORTIE = f"""
    INSERT INTO {Sortie._meta.db_table} (pilot_id, battle_id, ship, design, fate, kills)
    VALUES (%s, %s, %s, %s, %s, %s)
"""


def visibility(number):
    return "public" if number % 10 == 9 else "private"


def own_fleet(rules, number):
    """The first stock fleet, with everything in it renamed."""

    def renamed(thing, **changes):
        return replace(thing, name=f"{thing.name} {number}", **changes)

    stock = rules.stock.fleets[0]
    ships = (
        replace(
            ship,
            design=renamed(ship.design, weapons=tuple(map(renamed, ship.design.weapons))),
            crew={role: renamed(pilot) for role, pilot in ship.crew.items()},
        )
        for ship in stock.ships
    )
    return renamed(stock, faction=renamed(stock.faction), ships=tuple(ships))


def copy_of(row, **changes):
    columns = {field.attname: getattr(row, field.attname) for field in row._meta.fields}
    columns.pop("created", None)
    return type(row)(**columns | {"id": new_id()} | changes)


def more_fleets(first, count):
    ships = list(Fleet.objects.whole().get(pk=first.pk).ships.all())
    factions = [copy_of(first.faction, name=f"House {first.pk} {n}") for n in range(1, count)]
    fleets = [
        copy_of(first, name=f"Wing {n}", visibility=visibility(n), faction_id=faction.pk)
        for n, faction in enumerate(factions, 1)
    ]
    copies = [(copy_of(ship, fleet_id=fleet.pk), ship.crew) for fleet in fleets for ship in ships]
    Faction.objects.bulk_create(factions)
    Fleet.objects.bulk_create(fleets)
    Ship.objects.bulk_create(ship for ship, _ in copies)
    Seat.objects.bulk_create(
        Seat(fleet_id=ship.fleet_id, ship=ship, role=role, pilot=pilot)
        for ship, crew in copies
        for role, pilot in crew.items()
    )
    return [first, *fleets], ships


def store_reports(user, ships, originals, count):
    """Copies of a few real reports: as heavy as different ones, while nothing caches reports."""
    battles, sorties = [], []
    crews = [[pilot.pk for pilot in ship.crew.values()] for ship in ships]
    for number, original in enumerate(islice(cycle(originals), count)):
        battles.append(battle := copy_of(original, owner_id=user.pk, visibility=visibility(number)))
        sorties += [
            (pilot, battle.pk, record.id, record.design, record.fate, record.kills)
            for crew, record in zip(crews, original.report.ships, strict=False)
            for pilot in crew
        ]
    Battle.objects.bulk_create(battles)
    with connection.cursor() as cursor:
        cursor.executemany(ADD_SORTIE, sorties)
    return battles


def enlist(number, rules, originals, fleet_count, report_count):
    user = User.objects.create_user(f"player{number}")
    first = import_fleet(user=user, content=(content := own_fleet(rules, number)))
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
        "file": write_fleet(content),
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
