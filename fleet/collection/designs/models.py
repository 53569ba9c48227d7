from functools import cache
from typing import Any

import msgspec
from django.apps import apps
from django.db import models
from django.urls import reverse

from battles.engine.core import fleet as engine
from battles.engine.core.fleetfile import write_design
from battles.engine.core.legality import design_problems
from battles.engine.core.own_traits.file import stored_refs
from battles.engine.core.pricing import Bill
from battles.engine.core.sheet import Sheet
from battles.engine.registry import ARMIES
from fleet.collection.pictures.uploads import stored_bytes
from fleet.collection.things import Copyable, stored_values


@cache
def _stock_colours() -> dict[tuple[str, str], tuple[str, ...]]:
    return {(army.game, ship.name): army.faction.colours for army in ARMIES for ship in army.ships}


class Design(Copyable):
    ship_class = models.CharField("class", max_length=engine.MAX_NAME, blank=True)
    stats = models.JSONField()
    traits = models.JSONField(default=list, blank=True)
    weapons = models.JSONField(default=list, blank=True)
    silhouette = models.CharField(max_length=engine.MAX_NAME, blank=True)
    adjust = models.SmallIntegerField(default=0, db_default=0, editable=False)
    """A copy of a faction's ship keeps the percentage that the faction put on its price."""
    picture = models.FileField(upload_to="designs", blank=True)

    class Meta:
        ordering = ["name__plain", "created"]
        indexes = [models.Index(fields=["visibility", "-created"])]

    def get_absolute_url(self) -> str:
        return reverse("designs:detail", args=[self.pk])

    @staticmethod
    def columns(design: engine.Design) -> dict[str, Any]:
        written = write_design(design, ids=True)
        return {
            "ship_class": design.ship_class,
            "silhouette": design.silhouette,
            "adjust": design.adjust,
            **{key: written[key] for key in ("name", "stats", "traits", "weapons")},
        }

    def snapshot(self) -> engine.Design:
        weapons = tuple(
            engine.Weapon(
                name=weapon["name"],
                stats=stored_values(self.rules.weapon_fields, weapon),
                traits=stored_refs(self.rules, weapon["traits"]),
                id=weapon.get("id", ""),
            )
            for weapon in self.weapons
        )
        return engine.Design(
            name=self.name,
            ship_class=self.ship_class,
            stats=stored_values(self.rules.ship_fields, self.stats),
            traits=stored_refs(self.rules, self.traits),
            weapons=weapons,
            silhouette=self.silhouette,
            adjust=self.adjust,
        )

    @property
    def contents(self) -> str:
        """Every column, as the key of a cache."""
        columns = [vars(self)[field.attname] for field in self._meta.fields]
        return msgspec.json.encode(columns, enc_hook=str).decode()

    @property
    def colours(self) -> tuple[str, ...]:
        """A design has no faction, but one with a stock ship's name is shown in that ship's."""
        return _stock_colours().get((self.game, self.name), ())

    def picture_bytes(self) -> bytes | None:
        return stored_bytes(self.picture)

    @property
    def ship(self) -> engine.Ship:
        """The design on its own: with no faction, it is priced for a crew of the default rank."""
        return engine.Ship(design=self.snapshot())

    @property
    def bill(self) -> Bill:
        return self.rules.bill(self.ship, engine.NO_FACTION)

    @property
    def points(self) -> int:
        return self.rules.points(self.ship, engine.NO_FACTION)

    @property
    def sheet(self) -> Sheet:
        return self.rules.sheet(self.ship, engine.NO_FACTION)

    @property
    def problems(self) -> list[str]:
        return list(design_problems(self.rules, self.snapshot()))

    @property
    def cost_of_deleting(self) -> str:
        drafts = apps.get_model("armies", "Draft").objects.filter(
            faction__owner=self.owner_id, army_list__icontains=f'"{self.pk}"'
        )
        return " ".join(
            f"That takes {self} out of {draft.faction}. {draft.unbound_by(self.pk)}"
            for draft in drafts.select_related("faction")
        ).strip()

    @property
    def summary(self) -> str:
        return f"{self.ship_class or 'A ship'} for {self.rules.name}, {self.points} points."
