"""What a trait, a card or a rule can do to a ship or a shot, and when."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from battles.engine.core.declarations import Trait

NEARBY = 6
DISTANT = 9

ShotTest = Callable[[Any], bool]
"""A test is given a `conditions.Shot`, whose fighters hold the traits that are defined here."""


def always(shot: object) -> bool:
    return True


@dataclass(frozen=True, kw_only=True, eq=False)
class Modifier:
    """A change to the shots for which `when` holds.

    `attack` and `damage` count when its bearer shoots; `defence` and `armour`, when it is shot at.
    """

    name: str
    when: ShotTest = always
    attack: int = 0
    damage: int = 0
    defence: int = 0
    armour: int = 0


@dataclass(frozen=True, kw_only=True)
class EaglesTrait(Trait, Modifier):
    """The effects of all the traits of a ship, its pilot and its faction add up."""

    when_shot_at: ShotTest | None = None
    """The condition for its defence and armour, where that is not `when`."""
    speed: int = 0
    screen: int = 0
    """How many faces of a die turn a hit aside."""
    reactions: int = 0
    reflexes: int = 0
    """This is added to the die of a reaction."""
    snap_range: int = 0
    """The one effect that does not add up: only the longest counts."""
    waives: str = ""
    """What a move may spend one action less on: thrust, retros or a manoeuvre."""
    uses_lock: bool = False
    cards: int = 0
    """Factions: cards drawn each round. If it is negative, the enemy draws them."""

    range_percent: int = 0
    missile: bool = False
    least_power: int = 1
    """The weakest weapon that may have it."""
    shots: int = 0
    """How often the weapon can fire in a battle, if there is a limit."""
    bursts: int = 0
    """The weapon fires this many further shots in each activation."""
    reload: int = 0
    """Rounds that the weapon sits out after it fires."""
    dazzles: bool = False

    @cached_property
    def defending(self) -> Self:
        """As it counts against the shots that its bearer takes."""
        return replace(self, when=self.when_shot_at) if self.when_shot_at else self
