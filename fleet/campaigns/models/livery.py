"""How an entry, or a campaign that no one leads, looks on a page."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from battles.art import EMBLEMS

FLIGHT = 4
"""The most ships that a livery shows."""

_SPARE_COLOURS = (
    ("#7a2e2e", "#f0c9a0"),
    ("#1f6157", "#bfe8d0"),
    ("#4b3a82", "#e2c7f5"),
    ("#8a4b12", "#ffe0a3"),
    ("#22507e", "#a9dcf5"),
    ("#4c5c22", "#e6efa8"),
    ("#7c2a5a", "#f7c4d8"),
    ("#3c4856", "#f0b840"),
)


class Livery(NamedTuple):
    emblem: str
    colours: Sequence[str]
    ships: Sequence[str] = ()
    """The silhouettes of its first ships."""


def spare_livery(owner_id: str) -> Livery:
    """Dress whatever has no fleet to take a livery from. The same id always gets the same one."""
    draw = random.Random(owner_id)
    return Livery(draw.choice(list(EMBLEMS)), draw.choice(_SPARE_COLOURS))
