"""Itemised bills. A game supplies the formula; rounding happens here, once."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from msgspec import Struct

from battles.engine.core.declarations import AnyTrait, Trait
from battles.engine.core.fleet import Faction, Ship
from battles.engine.core.own_traits.holding import own_aboard

Tariff = Mapping[str, float]
"""The constants of a game's price formula by name, and each trait's percentage by its key."""


class Line(Struct, frozen=True):
    label: str
    points: int


class Bill(Struct, frozen=True):
    """A ship's price, item by item. The lines always add up to the points."""

    lines: tuple[Line, ...]
    points: int


def in_points(worth: float) -> int:
    # Six places first, so that a platform's last float bit cannot tip the rounding.
    return max(1, int(round(worth, 6) + 0.5))


class Tally:
    """A ship's worth, built up step by step, so that a product can still be itemised."""

    __slots__ = ("steps", "worth")

    def __init__(self) -> None:
        self.worth = 0.0
        self.steps: list[tuple[str, float]] = []

    def set(self, label: str, worth: float) -> None:
        """Add an item, giving what the ship is worth with it and all the items before it."""
        self.worth = worth
        self.steps.append((label, worth))

    def add(self, label: str, points: float) -> None:
        self.set(label, self.worth + points)

    def bill(self) -> Bill:
        lines, so_far = [], 0
        for label, worth in self.steps:
            total = in_points(worth)
            lines.append(Line(label, total - so_far))
            so_far = total
        return Bill(tuple(lines), so_far)


def is_blast(trait: Trait, part: Trait) -> bool:
    """Tell whether this part of a trait is an ability to explode, which comes after its effects."""
    own = trait.own
    if not (own and own.ability and own.ability.do == "explode"):
        return False
    return any(part is each for each, _ in trait.parts[len(own.effects) :])


def blast_formula(usual_price: int) -> str:
    return (
        "A cheap ship explodes as hard as a dear one. So an ability to explode multiplies nothing: "
        f"add its percentage of {usual_price} points."
    )


class Fitting(ABC):
    """A ship that is fitted out item by item, for a formula in which no item has a fixed factor."""

    def __init__(self, ship: Ship, faction: Faction, tariff: Tariff) -> None:
        self.ship, self.faction, self.tariff = ship, faction, tariff
        self.blast = 0.0
        """These points pay for exploding, and nothing multiplies them."""

    @abstractmethod
    def items(self) -> Iterator[str]:
        """Add each item in turn, and name it once it is aboard."""

    @abstractmethod
    def worth(self) -> float:
        """Work out what the ship is worth with the items that have been added so far."""

    def priced(self, trait: AnyTrait) -> Sequence[tuple[AnyTrait, float]]:
        """Pair a stock trait, or each effect of an own trait, with its percentage."""
        if trait.own:
            return cast("Sequence[tuple[AnyTrait, float]]", trait.parts)
        return ((trait, self.tariff[trait.key]),)

    def all_priced(self, traits: Iterable[AnyTrait]) -> list[tuple[AnyTrait, float]]:
        return [part for trait in traits for part in self.priced(trait)]

    def tally(self) -> Tally:
        tally = Tally()
        for label in self.items():
            tally.set(label, self.worth() + self.blast)
        for own in own_aboard(self.ship, self.faction):
            if own.surcharge:
                tally.add(f"Surcharge for {own.name}", own.surcharge)
        return tally

    def total(self) -> float:
        for _ in self.items():
            pass
        surcharges = sum(own.surcharge for own in own_aboard(self.ship, self.faction))
        return self.worth() + self.blast + surcharges
