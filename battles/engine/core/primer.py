"""What a game tells someone who is designing a ship. No rule reads any of it."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Primer:
    roles: tuple[tuple[str, str, str], ...]
    """Each role has a name, a stock design that fills it, and a line on how it is flown."""
    purposes: Mapping[str, tuple[str, ...]]
    """The keys of stock traits, under what they are for. Hindrances need no place here."""
