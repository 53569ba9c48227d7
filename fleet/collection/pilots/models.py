from typing import Any, NamedTuple

from django.db import models
from django.urls import reverse

from battles.engine.core import fleet as engine
from battles.engine.core.declarations import Rank, Trait
from battles.engine.core.legality import pilot_problems
from battles.engine.core.own_traits.file import stored_refs, write_refs
from battles.models import Battle
from battles.ownership import Owned
from fleet.collection.factions.emblems import release_emblem
from fleet.collection.things import stored_values


class Status(models.TextChoices):
    ACTIVE = "active"
    WOUNDED = "wounded"
    RETIRED = "retired"
    DEAD = "dead"


class Background(NamedTuple):
    """Who a pilot is. No rule reads it, so no fleet file or report holds it."""

    full_name: str = ""
    story: str = ""
    portrait: str = ""


class Pilot(Owned):
    """Anyone who can take a seat. Only their owner sets their status; battles never do."""

    name = models.CharField(max_length=engine.MAX_NAME)
    skill = models.CharField(max_length=30)
    stats = models.JSONField(default=dict, blank=True)
    traits = models.JSONField(default=list, blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.ACTIVE)
    ace = models.CharField(max_length=engine.MAX_NAME, blank=True, editable=False)
    """The identity of an army list's ace, once fleets that pin different editions share them.

    Each such fleet flies the ace as its own edition has them, whatever this row says.
    """
    full_name = models.CharField(max_length=engine.MAX_NAME, blank=True)
    """`name` is their callsign, by which cards and reports know them."""
    story = models.TextField(blank=True)
    portrait = models.CharField(max_length=engine.MAX_NAME, blank=True)
    """This is the key of an uploaded round picture, which is stored as an emblem is."""

    class Meta:
        ordering = ["name__plain", "created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("pilots:detail", args=[self.pk])

    def before_deleting(self) -> None:
        self.seats.revise_fleets(self.rules)
        release_emblem(self.owner_id, self.portrait)

    @staticmethod
    def columns(pilot: engine.Pilot) -> dict[str, Any]:
        return {
            "name": pilot.name,
            "skill": pilot.skill,
            "stats": dict(pilot.stats),
            "traits": write_refs(pilot.traits),
        }

    def snapshot(self) -> engine.Pilot:
        return engine.Pilot(
            name=self.name,
            skill=self.skill,
            stats=stored_values(self.rules.crew_fields, self.stats),
            traits=stored_refs(self.rules, self.traits),
        )

    @property
    def background(self) -> Background:
        return Background(self.full_name, self.story, self.portrait)

    @property
    def rank(self) -> Rank:
        return self.rules.rank_of(self.snapshot())

    @property
    def talents(self) -> list[Trait]:
        return [self.rules.traits[key] for key in stored_refs(self.rules, self.traits)]

    @property
    def particulars(self) -> list[tuple[str, object]]:
        """The game's own crew fields that apply to this pilot, as labels and readable values."""
        stats = self.snapshot().stats
        return [
            (f.label, next((o.name for o in f.options if o.key == stats[f.key]), stats[f.key]))
            for f in self.rules.crew_fields
            if f.applies(stats)
        ]

    @property
    def problems(self) -> list[str]:
        return list(pilot_problems(self.rules, self.snapshot()))


class Sortie(models.Model):
    """A pilot's part in a stored battle. Its fate and kills are copied from the report.

    One who flies for both sides, as a fleet's pilots do against its duplicate, has two.
    """

    pilot = models.ForeignKey(Pilot, models.CASCADE, related_name="sorties", db_index=False)
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sorties")
    ship = models.CharField(max_length=4)
    design = models.CharField(max_length=engine.MAX_NAME)
    fate = models.CharField(max_length=9)
    kills = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pilot", "battle", "ship"], name="one_sortie_a_ship")
        ]

    def __str__(self) -> str:
        return f"{self.pilot} in {self.battle}"

    @property
    def result(self) -> str:
        if not self.battle.winner:
            return "Drew"
        return "Won" if self.ship[0] == self.battle.winner else "Lost"
