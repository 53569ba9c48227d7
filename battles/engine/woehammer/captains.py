"""WH9: captains' ranks, and the command numbers that they give."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from battles.engine.core import declarations
from battles.engine.core.fleet import Ship, TraitRef


@cache
def two_dice_reach(number: int) -> Fraction:
    """The chance that 2d6 show this number or more."""
    return Fraction(sum(a + b >= number for a in range(1, 7) for b in range(1, 7)), 36)


@dataclass(frozen=True, kw_only=True)
class Rank(declarations.Rank):
    command: int

    @cached_property
    def reliability(self) -> float:
        """WH3: the chance that an order passes."""
        return float(two_dice_reach(self.command))


RANKS = {
    rank.key: rank
    for rank in (
        Rank(key="green", name="Green", stars=1, command=7),
        Rank(key="regular", name="Regular", stars=2, command=6),
        Rank(key="veteran", name="Veteran", stars=3, command=5),
        Rank(key="legend", name="Legend", stars=4, command=4),
    )
}
DEFAULT_RANK = "regular"


def rank_aboard(ship: Ship) -> Rank:
    return RANKS[ship.pilot.skill if ship.pilot else DEFAULT_RANK]


def talents_aboard(ship: Ship) -> tuple[TraitRef, ...]:
    return ship.pilot.traits if ship.pilot else ()
