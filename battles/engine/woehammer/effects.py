"""What a trait can do in play. The effects of all the traits that apply add up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import cast

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from battles.engine.core import declarations
from battles.engine.core.fleet import TraitRef
from battles.engine.core.own_traits.vocabulary import Condition
from battles.engine.core.ruleset import RuleSet


class Effect(Struct, frozen=True):
    orders: int = 0
    """WH2: this is added to the side's orders each round."""
    bid: int = 0
    """WH2: this is added to the side's bid, at no cost."""
    command: int = 0
    """WH3: this is added to order tests."""
    hit: int = 0
    """WH4: this is added to hit rolls."""
    cover: int = 0
    """WH4: this is taken from hit rolls against the ship."""
    reroll: int = 0
    """WH4: hit dice that show 1 are rolled again, once."""
    evasion: int = 0
    """WH4: this is added to evasion rolls."""
    reach: int = 0
    """WH4: this many inches are added to effective range."""
    shroud: int = 0
    """WH4: inches nearer that an enemy must be to escape the long-range penalty."""
    long_shot: int = 0
    """WH4: this is added to hit rolls at long range."""
    reload: int = 0
    """WH4: rounds that a weapon sits out after firing."""
    pierce: int = 0
    """WH4: this is taken from the target's armour."""
    flak: int = 0
    """WH4: faces of a d6 that stop a hit which armour did not."""
    duds: int = 0
    """WH4: faces added to the target's flak roll, even if it has no flak."""
    screens: int = 0
    """WH4: hits, each battle, that are absorbed after saves."""
    precision: int = 0
    """Bends W2: faces below 6 on which the attacker also picks the system."""
    speed: int = 0
    """WH6: this many inches are added to speed."""
    turn: int = 0
    """WH6: this many degrees are added to the turn."""
    repair: int = 0
    """WH6: this is added to repair rolls."""
    regrowth: int = 0
    """Bends W11: faces of a d6 that mend a hit at the end of a round, without an order."""
    morale: int = 0
    """WH5: this many levels are added to the troops' starting morale."""
    drop: int = 0
    """WH8: inches outside a zone from which troops can land. Their boats gain as much range."""


NO_EFFECT = Effect()


@dataclass(frozen=True, kw_only=True)
class Trait(declarations.Trait):
    effect: Effect
    when: Condition | None = None
    """The condition governs the trait's hit, pierce, cover and flak."""
    too_large_for: tuple[str, ...] = ()
    """Hulls that cannot take it."""

    @cached_property
    def standing(self) -> Effect:
        """Give the part of the trait's effect that counts at all times."""
        return replace(self.effect, hit=0, pierce=0, cover=0, flak=0) if self.when else self.effect

    @cached_property
    def effects(self) -> frozenset[str]:
        """Name each effect that the trait has some amount of."""
        return frozenset(key for key, amount in asdict(self.effect).items() if amount)

    @property
    def for_faction(self) -> bool:
        return self.budget != 0

    @property
    def for_troops(self) -> bool:
        """Such a trait changes the price of berths alone, so an empty ship gets no discount."""
        return bool(self.effect.morale or self.effect.drop)


def traits_named(rules: RuleSet, refs: Iterable[TraitRef]) -> tuple[Trait, ...]:
    return cast("tuple[Trait, ...]", tuple(map(rules.traits.__getitem__, refs)))


def combined(traits: Sequence[Trait]) -> Effect:
    """Add up what the traits do at all times."""
    if len(traits) < 2:
        return traits[0].standing if traits else NO_EFFECT
    return _total(*[trait.standing for trait in traits])


@lru_cache(maxsize=1024)
def _total(*effects: Effect) -> Effect:
    return Effect(*map(sum, zip(*map(astuple, effects), strict=True)))


def exception(traits: Sequence[Trait], effect: str) -> dict[str, str]:
    """The field for an event in which this effect bent a source rule."""
    return {"exception": next(trait.name for trait in traits if getattr(trait.effect, effect))}
