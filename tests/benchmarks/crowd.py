"""Fills the site that the environment names with made-up players, and prints who they are.

python -m tests.benchmarks.crowd PLAYERS FLEETS_EACH REPORTS_EACH

No two players have a design or a pilot in common, and no two fleets a faction, so a cache of prices
gains nothing here that it would not in a club. For each game one player's things are made by the
site's own code, and the database copies them for all the others.
"""
# ruff: noqa: E402

import json
import sys
from itertools import cycle, islice

from fleet.site.cli import start_django

start_django()

from django.conf import settings
from django.contrib import auth
from django.db import connection, models, transaction
from msgspec.structs import replace

from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.play import fight, prepare
from battles.engine.registry import GAMES
from battles.models import Battle
from battles.ownership import new_id
from fleet.accounts.models import User, issue_token
from fleet.clubs.notices.models import Kind, MailChoice, Pace
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet, Seat, Ship
from fleet.collection.fleets.services import import_fleet
from fleet.collection.pilots.models import Pilot, Sortie
from fleet.hosting.session_store import SessionStore

REAL_BATTLES = 10
MARK = "@@"
"""It stands in the names of the things to be copied, where each copy has its owner's id."""
OWNERS = {
    **dict.fromkeys((Faction, Design, Pilot, Fleet, Battle), "owner"),
    **{Ship: "fleet__owner", Seat: "fleet__owner", Sortie: "pilot__owner"},
}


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
    factions = [copy_of(first.faction, name=f"{first.faction.name} {n}") for n in range(1, count)]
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
    for number, original in enumerate(islice(cycle(originals), count)):
        battles.append(battle := copy_of(original, owner_id=user.pk, visibility=visibility(number)))
        sorties += [
            Sortie(
                pilot=pilot, battle=battle, ship=r.id, design=r.design, fate=r.fate, kills=r.kills
            )
            for ship, r in zip(ships, original.report.ships, strict=False)
            for pilot in ship.crew.values()
        ]
    Battle.objects.bulk_create(battles)
    Sortie.objects.bulk_create(sorties)
    return battles


def real_battles(rules, count):
    setup = prepare(rules, rules.stock.fleets[0], rules.stock.fleets[0])
    return [Battle.of(fight(setup, seed), None) for seed in range(min(count, REAL_BATTLES))]


def id_for(user, original):
    """The id of this user's copy. `copied_column` works out the same in SQL."""
    return f"{original.pk[:7]}{10_000 + user.pk}"


def copied_column(field):
    column = f'original."{field.column}"'
    if field.name == "owner":
        return "player.id"
    if field.primary_key or field.related_model in OWNERS:
        return f"substr({column}, 1, 7) || CAST(10000 + player.id AS text)"
    if field.name in ("name", "weapons"):
        renamed = f"replace(CAST({column} AS text), '{MARK}', CAST(player.id AS text))"
        is_jsonb = isinstance(field, models.JSONField) and connection.vendor == "postgresql"
        return f"CAST({renamed} AS jsonb)" if is_jsonb else renamed
    return column


def copy_things(owner, users):
    for model, path in OWNERS.items():
        fields = [field for field in model._meta.fields if field is not model._meta.auto_field]
        originals = model.objects.filter(**{path: owner}).order_by().query
        statement = f"""
            INSERT INTO {model._meta.db_table} ({", ".join(f'"{f.column}"' for f in fields)})
            SELECT {", ".join(map(copied_column, fields))}
            FROM {User._meta.db_table} AS player, ({originals}) AS original
            WHERE player.id IN ({", ".join(str(user.pk) for user in users)})
        """
        connection.cursor().execute(statement)


def session_of(user):
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


def enlist(users, rules, fleet_count, report_count):
    model = User.objects.create_user("model")
    first = import_fleet(user=model, content=own_fleet(rules, MARK))
    fleets, ships = more_fleets(first, fleet_count)
    battles = store_reports(model, ships, real_battles(rules, report_count), report_count)
    copy_things(model, users)
    model.delete()
    return {
        user: {
            "game": rules.key,
            "token": issue_token(user=user, label="Benchmark"),
            "session": session_of(user),
            "fleets": [id_for(user, fleet) for fleet in fleets],
            "battles": [id_for(user, battle) for battle in battles],
            "ship": id_for(user, ships[0]),
            "file": write_fleet(own_fleet(rules, user.pk)),
        }
        for user in users
    }


def fill(players, fleets, reports):
    names, crowd = [f"player{number}" for number in range(players)], {}
    with transaction.atomic():
        users = User.objects.bulk_create(User(username=n, email=f"{n}@example.org") for n in names)
        paces = {Kind.CONFIRM: Pace.AT_ONCE}
        MailChoice.objects.bulk_create(MailChoice(user=user, paces=paces) for user in users)
        for number, rules in enumerate(islice(GAMES.values(), players)):
            crowd |= enlist(users[number :: len(GAMES)], rules, fleets, reports)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would have, as the site grew
    return [crowd[user] for user in users]


if __name__ == "__main__":
    print(json.dumps(fill(*map(int, sys.argv[1:]))))
