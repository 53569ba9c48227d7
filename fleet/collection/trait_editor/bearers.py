"""Finds and rewrites the stored things of a user that bear own traits.

Editions, campaign entries, matches and reports never change, so they are left out.
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import F, Model, Q, QuerySet, TextField
from django.db.models.functions import Cast

from battles.engine.core import fleet as engine
from battles.engine.core.nodes import Json
from battles.engine.core.own_traits.file import definitions_in, rewritten, stored_own, write_own
from battles.engine.registry import GAMES
from battles.ownership import Owned
from fleet.accounts.models import User
from fleet.collection.army_lists.models import Draft
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet, Ship
from fleet.collection.pilots.models import Pilot


class Place(NamedTuple):
    """A model whose columns may hold traits, and the kind of thing that its rows are, or are in."""

    model: type[Model]
    columns: tuple[str, ...]
    thing: type[Owned]
    path: str = ""
    """This prefix leads a query from a row to its thing."""
    pinned: Q | None = None
    """These rows are in a fleet that pins an edition, so only a new edition changes them."""


_PLACES = (
    Place(Design, ("traits", "weapons"), Design),
    Place(Pilot, ("traits",), Pilot, pinned=Q(seats__fleet__edition__isnull=False)),
    Place(Faction, ("traits",), Faction),
    Place(Draft, ("army_list", "aces", "armoury"), Faction, "faction__"),
    Place(Ship, ("refit",), Fleet, "fleet__", Q(fleet__edition__isnull=False)),
)


class Cell(NamedTuple):
    """One column of one row. Its JSON stays as text, so that equal cells are read only once."""

    row: str
    thing: str
    game: str
    text: str


def _cells(user: User, place: Place, column: str, *, pinned: bool = False) -> list[Cell]:
    if pinned and not place.pinned:
        return []
    # Only a definition has a `key`, so the database can pass over most rows.
    rows = place.model._default_manager.filter(
        **{f"{place.path}owner": user, f"{column}__icontains": '"key"'}
    )
    if place.pinned:
        rows = rows.filter(place.pinned) if pinned else rows.exclude(place.pinned)
    fields = ("pk", f"{place.path}id", f"{place.path}game", Cast(column, TextField()))
    return [Cell(*values) for values in rows.order_by().values_list(*fields)]


def _borne(game: str, column: str, text: str) -> set[engine.OwnTrait]:
    return {stored_own(GAMES[game], each) for each in definitions_in({column: json.loads(text)})}


def _bearing(
    user: User, game: str, own: engine.OwnTrait, *, pinned: bool = False
) -> Iterator[tuple[Place, str, list[Cell]]]:
    borne = cache(_borne)
    for place in _PLACES:
        for column in place.columns:
            cells = (c for c in _cells(user, place, column, pinned=pinned) if c.game == game)
            if found := [cell for cell in cells if own in borne(game, column, cell.text)]:
                yield place, column, found


def traits_borne(user: User) -> set[tuple[str, engine.OwnTrait]]:
    """Find every own trait that the user's things bear, with its game."""
    distinct = {
        (cell.game, column, cell.text)
        for place in _PLACES
        for column in place.columns
        for cell in _cells(user, place, column)
    }
    return {(game, own) for game, *cell in distinct for own in _borne(game, *cell)}


class Bearers(NamedTuple):
    some: list[Owned]
    more: int
    """So many others are not named."""


def bearers_of(
    user: User, game: str, own: engine.OwnTrait, *, pinned: bool = False, most: int = 20
) -> Bearers:
    """Find the things that an edit of this trait reaches or, with `pinned`, those that it skips."""
    ids: dict[type[Owned], set[str]] = {}
    for place, _, cells in _bearing(user, game, own, pinned=pinned):
        ids.setdefault(place.thing, set()).update(cell.thing for cell in cells)
    some = [thing for model, pks in ids.items() for thing in _things(model, sorted(pks)[:most])]
    return Bearers(some[:most], max(0, sum(map(len, ids.values())) - most))


def _things(model: type[Owned], pks: list[str]) -> QuerySet[Any]:
    return model.objects.filter(pk__in=pks)


def replace_trait(user: User, game: str, old: engine.OwnTrait, new: engine.OwnTrait) -> None:
    """Rewrite every copy of a trait, and revise what bears it. The caller holds the collection."""
    was, now = write_own(old), write_own(new)

    def current(definition: Json) -> Json:
        return now if definition == was else definition

    @cache
    def changed(column: str, text: str) -> str:
        return json.dumps(rewritten({column: json.loads(text)}, current)[column])

    for place, column, cells in _bearing(user, game, old):
        # Django's `bulk_update` builds an expression for each row, too slowly to hold the lock.
        table, key = place.model._meta.db_table, place.model._meta.pk.column
        with connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {table} SET {column} = %s WHERE {key} = %s",
                [(changed(column, cell.text), cell.row) for cell in cells],
            )
        revised = {"edited_under": GAMES[game].version} if place.thing is Fleet else {}
        things = _things(place.thing, list({cell.thing for cell in cells}))
        things.update(revision=F("revision") + 1, **revised)
