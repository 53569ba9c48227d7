"""What a trait, a card or a rule can do to a ship or a shot, and when."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from battles.engine.core.declarations import Trait
from battles.engine.eagles.geometry import AFT, FORE, HAIR

if TYPE_CHECKING:
    from battles.engine.eagles.shooting import Shot

NEARBY = 6
DISTANT = 9


def always(shot: Shot) -> bool:
    return True


def at_half_range(shot: Shot) -> bool:
    return shot.distance * 2 <= shot.gun.range + HAIR


def nearby(shot: Shot) -> bool:
    return shot.distance <= NEARBY + HAIR


def distant(shot: Shot) -> bool:
    return shot.distance > DISTANT + HAIR


def head_on(shot: Shot) -> bool:
    return shot.aspect == FORE


def from_behind(shot: Shot) -> bool:
    return shot.aspect == AFT


def aimed(shot: Shot) -> bool:
    return shot.aimed


def snapped(shot: Shot) -> bool:
    return shot.snap


def target_damaged(shot: Shot) -> bool:
    return shot.target.damage > 0


def target_unharmed(shot: Shot) -> bool:
    return shot.target.damage == 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Modifier:
    """A change to the shots for which `when` holds.

    `attack` and `damage` count when its bearer shoots; `defence` and `armour`, when it is shot at.
    """

    name: str
    when: Callable[[Shot], bool] = always
    attack: int = 0
    damage: int = 0
    defence: int = 0
    armour: int = 0


@dataclass(frozen=True, kw_only=True)
class EaglesTrait(Trait, Modifier):
    """The effects of all the traits of a ship, its pilot and its faction add up."""

    when_shot_at: Callable[[Shot], bool] | None = None
    """The condition for its defence and armour, where that is not `when`."""
    speed: int = 0
    screen: int = 0
    """How many faces of a die turn a hit aside."""
    reactions: int = 0
    reflexes: int = 0
    """Added to the die of a reaction."""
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
    """Further shots in each activation."""
    reload: int = 0
    """Rounds that the weapon sits out after it fires."""
    dazzles: bool = False

    @cached_property
    def defending(self) -> EaglesTrait:
        """As it counts against the shots that its bearer takes."""
        return replace(self, when=self.when_shot_at) if self.when_shot_at else self
