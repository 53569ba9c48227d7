"""What a design, a weapon and a pilot are made of (E1, EH1)."""

from battles.engine.core.declarations import Rank
from battles.engine.core.fields import Field, Option
from battles.engine.core.fleet import Ship
from battles.engine.eagles.geometry import ARCS, FORE

RANKS = (
    Rank(key="rookie", name="Rookie", stars=1),
    Rank(key="experienced", name="Experienced", stars=2),
    Rank(key="veteran", name="Veteran", stars=3),
    Rank(key="ace", name="Ace", stars=4),
)
DEFAULT_RANK = "experienced"
_RANKS = {rank.key: rank for rank in RANKS}
ARC_OPTIONS = tuple(Option(arc, arc.capitalize()) for arc in ARCS)

SHIP_FIELDS = (
    Field(
        key="speed",
        label="Speed",
        kind="number",
        default=3,
        low=1,
        high=6,
        required=True,
        help="How many 3″ sticks it flies each round.",
        aliases=("spd",),
        better="higher",
    ),
    Field(
        key="durability",
        label="Durability",
        kind="number",
        default=3,
        low=1,
        high=6,
        required=True,
        help="This much damage leaves it critical. Any more destroys it.",
        aliases=("dur",),
        better="higher",
    ),
    Field(
        key="combat",
        label="Combat",
        kind="number",
        default=2,
        low=0,
        high=5,
        required=True,
        help="Added to its attack and defence rolls.",
        aliases=("c",),
        better="higher",
    ),
)

WEAPON_FIELDS = (
    Field(
        key="arcs",
        label="Arcs",
        kind="choices",
        default=(FORE,),
        low=1,
        options=ARC_OPTIONS,
        required=True,
        help="The quarters into which it can fire.",
        aliases=("arc",),
        better="higher",
    ),
    Field(
        key="range",
        label="Range",
        kind="number",
        default=12,
        low=3,
        high=24,
        required=True,
        help="It has +1 attack within half of this.",
        unit="″",
        aliases=("rng",),
        better="higher",
    ),
    Field(
        key="power",
        label="Power",
        kind="number",
        default=2,
        low=1,
        high=4,
        required=True,
        help="The damage that it deals when a hit strikes home.",
        aliases=("pow", "pwr"),
        better="higher",
    ),
)


def rank_of(ship: Ship) -> Rank:
    """An empty seat counts as the default rank."""
    return _RANKS[ship.pilot.skill if ship.pilot else DEFAULT_RANK]


def stars_of(ship: Ship) -> int:
    return rank_of(ship).stars
