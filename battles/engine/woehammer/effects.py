"""What a trait can do in play. The effects of all the traits that apply add up."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import astuple

from battles.engine.core import declarations


class Effect(Struct, frozen=True):
    orders: int = 0
    """WH2: added to the side's orders each round."""
    bid: int = 0
    """WH2: added to the side's bid, at no cost."""
    command: int = 0
    """WH3: added to order tests."""
    hit: int = 0
    """WH4: added to hit rolls."""
    vengeance: int = 0
    """WH4: added to hit rolls while the ship has any damage."""
    finisher: int = 0
    """WH4: added to hit rolls against a ship with any damage."""
    reroll: int = 0
    """WH4: hit dice that show 1 are rolled again, once."""
    evasion: int = 0
    """WH4: added to evasion rolls."""
    reach: int = 0
    """WH4: inches added to effective range."""
    shroud: int = 0
    """WH4: inches nearer that an enemy must be to escape the long-range penalty."""
    long_shot: int = 0
    """WH4: added to hit rolls at long range."""
    reload: int = 0
    """WH4: rounds that a weapon sits out after firing."""
    pierce: int = 0
    """WH4: taken from the target's armour."""
    flak: int = 0
    """WH4: faces of a d6 that stop a hit which armour did not."""
    duds: int = 0
    """WH4: faces added to the target's flak roll, even if it has no flak."""
    screens: int = 0
    """WH4: hits, each battle, that are absorbed after saves."""
    precision: int = 0
    """Bends W2: faces below 6 on which the attacker also picks the system."""
    speed: int = 0
    """WH6: inches added to speed."""
    turn: int = 0
    """WH6: degrees added to the turn."""
    repair: int = 0
    """WH6: added to repair rolls."""
    regrowth: int = 0
    """Bends W11: faces of a d6 that mend a hit at the end of a round, without an order."""
    morale: int = 0
    """WH5: levels added to the troops' starting morale."""
    drop: int = 0
    """WH8: inches outside a zone from which troops can land. Their boats gain as much range."""


NO_EFFECT = Effect()


@dataclass(frozen=True, kw_only=True)
class Trait(declarations.Trait):
    effect: Effect
    too_large_for: tuple[str, ...] = ()
    """Hulls that cannot take it."""

    @property
    def for_faction(self) -> bool:
        return self.budget != 0

    @property
    def for_troops(self) -> bool:
        """Such a trait changes the price of berths alone, so an empty ship gets no discount."""
        return bool(self.effect.morale or self.effect.drop)


def combined(traits: Sequence[Trait]) -> Effect:
    if len(traits) < 2:
        return traits[0].effect if traits else NO_EFFECT
    return Effect(*map(sum, zip(*(astuple(trait.effect) for trait in traits), strict=True)))


def exception(traits: Sequence[Trait], effect: str) -> dict[str, str]:
    """The field for an event in which this effect bent a source rule."""
    return {"exception": next(trait.name for trait in traits if getattr(trait.effect, effect))}
