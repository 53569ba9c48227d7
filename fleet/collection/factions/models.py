from typing import TYPE_CHECKING, Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.engine.core import fleet as engine
from battles.engine.core.legality import faction_problems
from battles.engine.core.own_traits.file import stored_refs, write_refs
from fleet.collection.things import Copyable, showing

if TYPE_CHECKING:
    from battles.ownership import Visitor


class Emblem(models.Model):
    """An uploaded emblem, which any number of factions may bear. See `emblems`."""

    key = models.CharField(primary_key=True, max_length=engine.MAX_NAME)
    png = models.BinaryField()
    uploader = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key


class Faction(Copyable):
    lore = models.TextField(blank=True)
    colours = models.JSONField(default=list, blank=True)
    emblem = models.CharField(max_length=engine.MAX_NAME, blank=True)
    """This is the key of one of our emblems, or of an uploaded one."""
    traits = models.JSONField(default=list, blank=True)
    pilot_names = models.JSONField(default=list, blank=True)
    ship_names = models.JSONField(default=list, blank=True)

    shown_edition = None
    """The copy that `as_published` gives has the edition that it shows here."""

    class Meta:
        ordering = ["name__plain", "created"]
        indexes = [models.Index(fields=["visibility", "-created"])]

    def get_absolute_url(self) -> str:
        return reverse("factions:detail", args=[self.pk])

    @staticmethod
    def columns(faction: engine.Faction) -> dict[str, Any]:
        return {
            "name": faction.name,
            "lore": faction.lore,
            "colours": list(faction.colours),
            "emblem": faction.emblem,
            "traits": write_refs(faction.traits),
            "pilot_names": list(faction.pilot_names),
            "ship_names": list(faction.ship_names),
        }

    def snapshot(self) -> engine.Faction:
        return engine.Faction(
            name=self.name,
            lore=self.lore,
            colours=tuple(self.colours),
            emblem=self.emblem,
            traits=stored_refs(self.rules, self.traits),
            pilot_names=tuple(self.pilot_names),
            ship_names=tuple(self.ship_names),
        )

    def as_published(self) -> Self:
        """Show it as its latest edition has it, if it has one."""
        if not (latest := self.editions.first()):
            return self
        return showing(self, self.columns(latest.flag) | {"shown_edition": latest})

    def as_seen_by(self, user: "Visitor") -> Self:
        """Once a faction is published, only its owner sees the changes made since."""
        return self if self.is_owned_by(user) else self.as_published()

    @property
    def problems(self) -> list[str]:
        return list(faction_problems(self.rules, self.snapshot()))

    @property
    def summary(self) -> str:
        traits = ", ".join(self.rules.traits[key].name for key in self.snapshot().traits)
        return f"A faction for {self.rules.name}" + (f": {traits}." if traits else ".")
