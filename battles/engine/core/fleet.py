"""A fleet as the rules see it: a frozen snapshot. What `stats` hold is up to each game."""

from typing import Any, Literal

from msgspec import Struct

from battles.engine.core.fields import Field, Option

Side = Literal["a", "b"]
SIDES: tuple[Side, Side] = ("a", "b")
OPPONENT: dict[Side, Side] = {"a": "b", "b": "a"}

MAX_SHIPS = 50
MAX_NAME = 60
MAX_LORE = 4000
MAX_POINTS = 100_000
MAX_WEAPONS = 12
"""The most weapons that a design can hold at all. Each game allows fewer in play."""


class Weapon(Struct, frozen=True, kw_only=True):
    name: str
    stats: dict[str, Any]
    traits: tuple[str, ...] = ()


class Design(Struct, frozen=True, kw_only=True):
    name: str
    ship_class: str = ""
    stats: dict[str, Any]
    traits: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    silhouette: str = ""


class Pilot(Struct, frozen=True, kw_only=True):
    """Anyone who takes a seat: a pilot, a gunner or a captain. `traits` are their talents."""

    name: str
    skill: str
    stats: dict[str, Any] = {}
    traits: tuple[str, ...] = ()


class Ship(Struct, frozen=True, kw_only=True):
    design: Design
    crew: dict[str, Pilot] = {}
    """By seat. Every game's first seat is `pilot`."""

    @property
    def pilot(self) -> Pilot | None:
        return self.crew.get("pilot")


class Faction(Struct, frozen=True, kw_only=True):
    name: str = ""
    traits: tuple[str, ...] = ()
    lore: str = ""
    colours: tuple[str, ...] = ()
    """None, or a main and an accent colour as `#rrggbb`."""
    emblem: str = ""


NO_FACTION = Faction()


class Doctrine(Struct, frozen=True, kw_only=True):
    """A player's standing orders to the computer commander."""

    aggression: str = "balanced"
    target: str = "best"
    withdraw: str = "never"


DOCTRINE_FIELDS = (
    Field(
        key="aggression",
        label="Aggression",
        kind="choice",
        default="balanced",
        options=(
            Option("cautious", "Cautious"),
            Option("balanced", "Balanced"),
            Option("reckless", "Reckless"),
        ),
        help="How much risk the commander takes to get a shot.",
    ),
    Field(
        key="target",
        label="Target priority",
        kind="choice",
        default="best",
        options=(
            Option("best", "Best shot"),
            Option("nearest", "Nearest"),
            Option("weakest", "Most damaged"),
            Option("costliest", "Costliest"),
        ),
        help="Whom to go after when there is a choice.",
    ),
    Field(
        key="withdraw",
        label="Withdraw",
        kind="choice",
        default="never",
        options=(
            Option("never", "Never"),
            Option("crippled", "Each ship, once crippled"),
            Option("half", "Everyone, once half the fleet is lost"),
        ),
        help="When to break off and save the crew.",
    ),
)


class Fleet(Struct, frozen=True, kw_only=True):
    game: str
    name: str
    faction: Faction = NO_FACTION
    points_limit: int | None = None
    doctrine: Doctrine = Doctrine()
    ships: tuple[Ship, ...] = ()
