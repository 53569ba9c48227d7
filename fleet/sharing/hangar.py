"""The public hangar: everything that players have made public, and the stock."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django import forms
from django.db.models import OuterRef, Prefetch, QuerySet, Subquery
from django.db.models.functions import Coalesce

from battles.filters import BattleFilter, Filter
from battles.forms import TextField
from battles.models import Battle
from fleet.campaigns.display.tiles import led
from fleet.campaigns.models import Campaign
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.loading import with_ships
from fleet.collection.fleets.models import Fleet
from fleet.collection.shelves import Shelvable, shelvable_kinds

PAGE = 12
MOST_PRICED = 20 * PAGE
"""Points are never stored, so a points filter prices as it goes, and only so many a request."""


class NameFilter(Filter):
    searched: tuple[str, ...] = ("name", "owner__username")


class FactionFilter(Filter):
    searched = ("published_name", "owner__username")


class PointsFilter(NameFilter):
    ship_class = TextField(label="Class", required=False)
    least = forms.IntegerField(label="Points from", required=False, min_value=0)
    most = forms.IntegerField(label="Points to", required=False, min_value=0)

    def narrow(self, things: QuerySet[Any]) -> QuerySet[Any]:
        things = super().narrow(things)
        if not (name := self.cleaned_data.get("ship_class")):
            return things
        designs = Design.objects.filter(ship_class__plain__contains=name)
        return things.filter(
            pk__in=designs.values("pk" if things.model is Design else "ships__fleet")
        )

    def limits_points(self) -> bool:
        return any(self.cleaned_data.get(name) is not None for name in ("least", "most"))

    def admits(self, thing: Design | Fleet) -> bool:
        points = thing.points if isinstance(thing, Design) else thing.totals.points
        least, most = (self.cleaned_data.get(name) for name in ("least", "most"))
        return (least or 0) <= points and (most is None or points <= most)


@dataclass(frozen=True)
class Bay:
    title: str
    things: Callable[[], QuerySet[Any]]
    filter: type[Filter]
    tile: str
    load: Callable[[Iterable[Any]], list[Any]] = list
    """This turns a page of things into what their tiles take, in a fixed number of queries."""

    @property
    def is_priced(self) -> bool:
        return self.filter is PointsFilter


def _public_factions() -> QuerySet[Any]:
    """A faction that has been published is found and shown as its latest edition has it."""
    names = Edition.objects.filter(faction=OuterRef("pk")).values("name")[:1]
    return (
        Faction.objects.public()
        .select_related("owner")
        .alias(published_name=Coalesce(Subquery(names), "name"))
        .prefetch_related(Prefetch("editions", Edition.objects.newest()))
    )


def _bay_of(kind: type[Shelvable]) -> Bay:
    title = str(kind._meta.verbose_name_plural).capitalize()
    return Bay(title, lambda: kind.objects.public().select_related("owner"), NameFilter, kind.tile)


BAYS = {
    "designs": Bay(
        "Designs",
        lambda: Design.objects.public().select_related("owner"),
        PointsFilter,
        "collection/designs/tile.html",
    ),
    "fleets": Bay(
        "Fleets",
        lambda: Fleet.objects.public().select_related("faction", "owner"),
        PointsFilter,
        "collection/fleets/tile.html",
        with_ships,
    ),
    "factions": Bay("Factions", _public_factions, FactionFilter, "sharing/faction_tile.html"),
    **{f"{kind._meta.model_name}s": _bay_of(kind) for kind in shelvable_kinds()},
    "reports": Bay(
        "Battles",
        lambda: Battle.objects.public().defer("packed_report"),
        BattleFilter,
        "battles/tile.html",
    ),
    "campaigns": Bay(
        "Campaigns", Campaign.objects.public, NameFilter, "sharing/campaign_tile.html", led
    ),
}


def search(bay: Bay, form: Filter, start: int) -> tuple[list[Any], int | None]:
    """A page of things from this place on, and the place of the next page if there may be one."""
    things = form.narrow(bay.things()).order_by("-created")
    if not (isinstance(form, PointsFilter) and form.limits_points()):
        found = list(things[start : start + PAGE + 1])
        return bay.load(found[:PAGE]), start + PAGE if len(found) > PAGE else None
    found, place, rest = [], start, list(things[start : start + MOST_PRICED])
    batches = (bay.load(rest[first : first + PAGE]) for first in range(0, len(rest), PAGE))
    for thing in chain.from_iterable(batches):
        place += 1
        if form.admits(thing):
            found.append(thing)
        if len(found) == PAGE:
            return found, place
    return found, place if place == start + MOST_PRICED else None
