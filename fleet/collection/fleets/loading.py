"""Load the ships of fleets that are only to be shown, in one query.

`Fleet.objects.whole()` makes a whole row for every ship's design and every seat's pilot, which
costs more than pricing them. Here each design and pilot is made once, from the columns that a
snapshot reads. Django fetches any other column if it is asked for.
"""

from collections.abc import Iterable
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from django.db.models import Model, QuerySet, prefetch_related_objects

from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet, Ship
from fleet.collection.pilots.models import Pilot

Row = TypeVar("Row", bound=Model)

UNREAD = {"owner_id", "created", "revision", "visibility", "share_key", "hidden", "credit"}
UNREAD |= {"full_name", "story", "portrait"}
JOINS: dict[type[Model], str] = {Ship: "", Design: "design__", Pilot: "seats__pilot__"}


@cache
def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.fields if field.attname not in UNREAD]


@cache
def _every_ship() -> QuerySet[Ship, tuple[Any, ...]]:
    """Name the columns once, since that takes Django longer than it takes to narrow the query."""
    names = [join + column for model, join in JOINS.items() for column in _columns(model)]
    return Ship.objects.order_by().values_list(*names, "seats__role")


def with_ships(fleets: Iterable[Fleet]) -> list[Fleet]:
    """Give each fleet its `crewed_ships` and its edition. Select their factions beforehand."""
    by_id = {fleet.pk: fleet for fleet in fleets}
    prefetch_related_objects([fleet for fleet in by_id.values() if fleet.edition_id], "edition")
    ships = _every_ship().filter(fleet__in=list(by_id))
    design_at = len(_columns(Ship))
    pilot_at = design_at + len(_columns(Design))
    made: dict[tuple[type[Model], str], Any] = {}

    def once(model: type[Row], values: list[Any]) -> Row:
        if (key := (model, values[0])) not in made:
            made[key] = model.from_db(ships.db, _columns(model), values)
        return made[key]  # type: ignore[no-any-return]

    loaded: dict[str, list[Ship]] = {pk: [] for pk in by_id}
    for *values, role in ships:
        is_new = (Ship, values[0]) not in made
        ship = once(Ship, values[:design_at])
        if is_new:
            ship.fleet, ship.design = by_id[ship.fleet_id], once(Design, values[design_at:pilot_at])
            ship.pilots = {}
            loaded[ship.fleet_id].append(ship)
        if role:
            ship.pilots[role] = once(Pilot, values[pilot_at:])
    for pk, fleet in by_id.items():
        fleet.loaded_ships = sorted(loaded[pk], key=attrgetter("position"))
    return list(by_id.values())
