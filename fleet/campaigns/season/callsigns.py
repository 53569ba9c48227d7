"""Names for stand-ins and recruits. They depend only on the log, so no recompute changes one."""

from collections.abc import Iterable
from itertools import count
from zlib import crc32

from battles.engine.core.ruleset import RuleSet


def callsign(rules: RuleSet, seed: str, taken: Iterable[str]) -> str:
    """One of the game's callsigns that is not taken. Once all are, they get numbers."""
    names, used = rules.stock.callsigns, {name.casefold() for name in taken}
    first = crc32(seed.encode()) % len(names)
    suffixes = (f" {number}" if number > 1 else "" for number in count(1))
    offered = (name + suffix for suffix in suffixes for name in (*names[first:], *names[:first]))
    return next(name for name in offered if name.casefold() not in used)
