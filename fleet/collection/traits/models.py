from typing import TYPE_CHECKING, Any

from django.db import models
from django.urls import reverse

from battles.engine.core import fleet as engine
from battles.engine.core.declarations import Trait
from battles.engine.core.own_traits.file import stored_own, write_own
from battles.engine.core.own_traits.holding import held
from battles.engine.core.own_traits.vocabulary import KIND_NAMES
from battles.engine.core.ruleset import RuleSet
from battles.ownership import Owned

if TYPE_CHECKING:
    from battles.ownership import Visitor


class OwnTrait(Owned):
    """A trait that a player wrote.

    Whatever bears it holds a copy of its whole definition, so nothing refers to this row.
    """

    name = models.CharField(max_length=engine.MAX_NAME)
    definition = models.JSONField()

    class Meta:
        ordering = ["name__plain", "created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("traits:edit", args=[self.pk])

    @property
    def kind(self) -> str:
        return "trait"

    @staticmethod
    def columns(own: engine.OwnTrait) -> dict[str, Any]:
        return {"name": own.name, "definition": write_own(own)}

    def snapshot(self) -> engine.OwnTrait:
        return stored_own(self.rules, self.definition)

    @property
    def trait(self) -> Trait:
        return self.rules.traits[self.snapshot()]

    @property
    def kind_name(self) -> str:
        return KIND_NAMES[self.definition["kind"]]


def own_traits(user: "Visitor", rules: RuleSet, *bearers: object) -> list[engine.OwnTrait]:
    """List the user's own traits, and any others that these snapshots bear, for a picker."""
    rows = OwnTrait.objects.owned_by(user).filter(game=rules.key)
    return held([row.snapshot() for row in rows], *bearers)
