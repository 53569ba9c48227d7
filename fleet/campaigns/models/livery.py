"""How an entry, or a campaign that no one leads, looks on a page."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from battles.art import EMBLEMS, silhouette_of
from battles.engine.core.fleet import Fleet
from battles.engine.core.ruleset import RuleSet

FLIGHT = 4
"""The most ships that a livery shows."""


class Livery(NamedTuple):
    emblem: str
    colours: Sequence[str]
    ships: Sequence[str] = ()
    """The silhouettes of its first ships."""


SPARE_LIVERIES = (
    Livery("chevron", ("#7a2e2e", "#f0c9a0")),
    Livery("cog", ("#1f6157", "#bfe8d0")),
    Livery("bolt", ("#8a4b12", "#ffe0a3")),
    Livery("crown", ("#22507e", "#a9dcf5")),
    Livery("ring", ("#4b3a82", "#e2c7f5")),
    Livery("wing", ("#4c5c22", "#e6efa8")),
    Livery("eye", ("#7c2a5a", "#f7c4d8")),
    Livery("shield", ("#3c4856", "#f0b840")),
)


def livery_of(fleet: Fleet, rules: RuleSet) -> Livery:
    ships = [silhouette_of(ship.design, rules) for ship in fleet.ships[:FLIGHT]]
    return Livery(fleet.faction.emblem, list(fleet.faction.colours), ships)


def worn(entry_id: str, look: Sequence[Any]) -> Livery:
    """Read an entry's `look`, which is empty until it has a fleet."""
    return Livery(*look) if look else spare_livery(entry_id)


def spare_livery(owner_id: str) -> Livery:
    """Dress whatever has no fleet to take a livery from. The same id always gets the same one."""
    emblem, colours = divmod(zlib.crc32(owner_id.encode()), len(SPARE_LIVERIES))
    return Livery(list(EMBLEMS)[emblem % len(EMBLEMS)], SPARE_LIVERIES[colours].colours)
