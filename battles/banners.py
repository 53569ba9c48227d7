"""The two sides of a battle, as pages draw them facing each other."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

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


def livery_in(fleet_file: Mapping[str, Any]) -> dict[str, Any]:
    """Give a fleet's emblem and colours, without the cost of reading the rest of its file."""
    faction = fleet_file.get("faction", {})
    return {"emblem": faction.get("emblem", ""), "colours": faction.get("colours", [])}


def banner_of(rules: RuleSet, fleet: Fleet, points: int, flown_by: str) -> Banner:
    drawn = tuple(art.silhouette_of(ship.design, rules) for ship in fleet.ships[:MOST_DRAWN])
    return Banner(flown_by, fleet.name, fleet.faction, drawn, len(fleet.ships), points)
