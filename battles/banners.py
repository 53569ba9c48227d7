"""One side of a battle that is yet to begin, as `battles/face_off.html` draws it."""

from dataclasses import dataclass

from battles import art
from battles.engine.core.fleet import Faction, Fleet
from battles.engine.core.ruleset import RuleSet

MOST_DRAWN = 6


@dataclass(frozen=True)
class Banner:
    flown_by: str
    name: str = "An open seat"
    faction: Faction | None = None
    silhouettes: tuple[str, ...] = ()
    ships: int = 0
    points: int = 0


def banner_of(rules: RuleSet, fleet: Fleet, points: int, flown_by: str) -> Banner:
    drawn = tuple(art.silhouette_of(ship.design, rules) for ship in fleet.ships[:MOST_DRAWN])
    return Banner(flown_by, fleet.name, fleet.faction, drawn, len(fleet.ships), points)
