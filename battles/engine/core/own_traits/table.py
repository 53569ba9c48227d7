"""Turns a player's definition into the same kind of trait as a stock one."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING

from battles.engine.core.declarations import Trait
from battles.engine.core.fleet import OwnTrait, TraitRef
from battles.engine.core.own_traits.rates import Rates, ability_percent, percents
from battles.engine.core.own_traits.vocabulary import Vocabulary

PERCENT_A_BUDGET_POINT = 8


class TraitTable(dict[str, Trait]):
    """Holds the stock traits by key. Asked for an own trait, it composes it, once."""

    def __init__(
        self, stock: Iterable[Trait], vocabulary: Vocabulary, rates: Rates, faction_budget: int
    ) -> None:
        super().__init__((trait.key, trait) for trait in stock)
        self.vocabulary, self.rates, self.faction_budget = vocabulary, rates, faction_budget
        self._composed = lru_cache(maxsize=2048)(self._compose)

    if TYPE_CHECKING:

        def __getitem__(self, ref: TraitRef) -> Trait: ...

    def __missing__(self, ref: TraitRef) -> Trait:
        if isinstance(ref, str):
            raise KeyError(ref)
        return self._composed(ref)

    def _compose(self, own: OwnTrait) -> Trait:
        build, when = self.vocabulary.build, self.vocabulary.condition(own.when)
        declared = {"key": own.id, "name": own.name, "text": self.vocabulary.text(own), "own": own}
        alone = (build(when, {key: amount}, **declared) for key, amount in own.effects)
        parts = tuple(zip(alone, percents(self.vocabulary, self.rates, own), strict=True))
        effects_price = round(sum(percent for _, percent in parts))
        if own.ability and self.vocabulary.plays(own.ability):
            parts += ((build(None, {}, **declared), ability_percent(self.rates, own.ability)),)
        # An ability has a limit of its own, and takes none of a faction's budget.
        is_budgeted = own.kind == "faction" and bool(own.effects or own.text)
        return build(
            when,
            dict(own.effects),
            **declared,
            price=round(sum(percent for _, percent in parts)),
            parts=parts,
            budget=self._budget(effects_price) if is_budgeted else 0,
            style=f"has a rule of its own, {own.name}",
        )

    def _budget(self, price: int) -> int:
        """However dear, one trait fits the budget. However harsh, a drawback frees only 1."""
        if price < 0:
            return -1
        return min(self.faction_budget, max(1, ceil(price / PERCENT_A_BUDGET_POINT)))
