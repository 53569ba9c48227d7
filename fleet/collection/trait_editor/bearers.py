"""Finds and rewrites the stored things of a user that bear own traits."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Model, Q

from battles.engine.core import fleet as engine
from battles.engine.core.nodes import Json
from battles.engine.core.own_traits.file import definitions_in, rewritten, stored_own, write_own
from battles.ownership import Owned
from fleet.accounts.models import User
from fleet.collection.army_lists.models import Draft
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Ship
from fleet.collection.pilots.models import Pilot

_PLACES: tuple[tuple[type[Model], str, tuple[str, ...]], ...] = (
    (Design, "", ("traits", "weapons")),
    (Pilot, "", ("traits",)),
    (Faction, "", ("traits",)),
    (Draft, "faction", ("army_list", "aces", "armoury")),
    (Ship, "fleet", ("refit",)),
)
"""Each entry has a model, the field of its parent if it has one, and its columns of traits."""

_PINNED: dict[type[Model], Q] = {
    Pilot: Q(seats__fleet__edition__isnull=False),
    Ship: Q(fleet__edition__isnull=False),
}
"""These rows are part of a fleet that pins an edition, so only a new edition changes them."""


@dataclass(frozen=True)
class Bearer:
    row: Model
    thing: Owned
    """This is the row itself, or the faction or fleet that the row is part of."""
    columns: Json

    @cached_property
    def traits(self) -> set[engine.OwnTrait]:
        return {stored_own(self.thing.rules, each) for each in definitions_in(self.columns)}

    def replace(self, user: User, old: engine.OwnTrait, new: engine.OwnTrait) -> None:
        was, now = write_own(old), write_own(new)
        changed = rewritten(self.columns, lambda each: now if each == was else each)
        type(self.row)._default_manager.filter(pk=self.row.pk).update(**changed)
        self.thing.revise(user)


def bearers(user: User) -> Iterator[Bearer]:
    """Find the user's rows that bear own traits.

    Editions, campaign entries, matches and reports never change, so they are left out.
    """
    for model, parent, columns in _PLACES:
        # Only a definition has a `key`, so the database can pass over most rows.
        defining = Q(*((f"{column}__icontains", '"key"') for column in columns), _connector=Q.OR)
        rows: Any = model._default_manager.filter(
            defining, **{f"{parent}__owner" if parent else "owner": user}
        ).exclude(_PINNED.get(model, Q()))
        for row in rows.select_related(parent) if parent else rows:
            values = {column: getattr(row, column) for column in columns}
            yield Bearer(row, getattr(row, parent) if parent else row, values)


def bearers_of(user: User, game: str, own: engine.OwnTrait) -> list[Bearer]:
    return [each for each in bearers(user) if each.thing.game == game and own in each.traits]
