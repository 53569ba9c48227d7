"""The two sides of a battle, as pages draw them facing each other."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from battles import art
from battles.engine.core.fleet import Faction, Fleet
from battles.engine.core.ruleset import RuleSet

MOST_DRAWN = 6
OPEN_SEAT = "An open seat"


@dataclass(frozen=True)
class Banner:
    """One side of a battle that is yet to begin."""

    flown_by: str
    name: str = OPEN_SEAT
    faction: Faction | None = None
    silhouettes: tuple[str, ...] = ()
    ships: int = 0
    points: int = 0


class Flag(NamedTuple):
    """A fleet's name, with its faction's emblem and colours."""

    name: str
    emblem: str
    colours: tuple[str, ...]


def flag_in(fleet_file: Mapping[str, Any]) -> Flag:
    """Read a fleet's flag, without the cost of reading the rest of its file."""
    name, faction = fleet_file.get("name", OPEN_SEAT), fleet_file.get("faction", {})
    return Flag(name, faction.get("emblem", ""), tuple(faction.get("colours", ())))


def banner_of(rules: RuleSet, fleet: Fleet, points: int, flown_by: str) -> Banner:
    drawn = tuple(art.silhouette_of(ship.design, rules) for ship in fleet.ships[:MOST_DRAWN])
    return Banner(flown_by, fleet.name, fleet.faction, drawn, len(fleet.ships), points)
