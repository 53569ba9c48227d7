"""The designer's way to pick traits: searched, grouped by purpose, and priced for one ship."""

from collections.abc import Callable, Sequence
from typing import Any

from battles.engine.core.declarations import Trait
from battles.engine.core.fleet import OwnTrait, TraitRef
from battles.engine.core.own_traits.vocabulary import signed
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import PRIMERS
from battles.forms import TraitPicker, TraitsField

Pricing = Callable[[tuple[TraitRef, ...]], int]
"""Gives a ship's points, were its hull or one of its weapons to have exactly these traits."""


class TraitSearch(TraitPicker):
    template_name = "collection/designs/trait_search.html"

    def __init__(self, field: "PricedTraitsField", game: str, kind: str) -> None:
        super().__init__(game, kind, field.traits)
        self.field = field

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        purposes = PRIMERS[self.game].purposes
        groups: dict[str, list[tuple[Trait, str]]] = {
            heading: [] for heading in ("Your own", *purposes, "Other", "Hindrances")
        }
        for trait, cost in self.field.costs():
            groups[self._heading(trait)].append((trait, cost))
        return {
            "name": name,
            "game": self.game,
            "kind": self.kind,
            "chosen": value or (),
            "groups": [(heading, traits) for heading, traits in groups.items() if traits],
        }

    def _heading(self, trait: Trait) -> str:
        if trait.own:
            return "Your own"
        if trait.hindrance:
            return "Hindrances"
        purposes = PRIMERS[self.game].purposes
        return next((heading for heading, keys in purposes.items() if trait.key in keys), "Other")


class PricedTraitsField(TraitsField):
    def __init__(self, rules: RuleSet, kind: str, own: Sequence[OwnTrait], most: int) -> None:
        super().__init__(rules, kind, own, label=f"Traits, up to {most}")
        self.widget = TraitSearch(self, rules.key, kind)
        self.aboard: tuple[TraitRef, ...] = ()
        self.pricing: Pricing | None = None

    def costs(self) -> list[tuple[Trait, str]]:
        """Say what each trait adds to this ship. With no ship yet, give its usual percentage."""
        if not (points := self.pricing):
            return [(trait, _usual_cost(trait)) for trait in self.traits]
        now = points(self.aboard)

        def cost(ref: TraitRef) -> int:
            if ref in self.aboard:
                return now - points(tuple(other for other in self.aboard if other != ref))
            return points((*self.aboard, ref)) - now

        return [(trait, f"{signed(cost(trait.ref))} pts") for trait in self.traits]


def _usual_cost(trait: Trait) -> str:
    if trait.own and trait.own.text:
        return f"{signed(trait.own.surcharge)} pts"
    return f"{signed(trait.price)}%"
