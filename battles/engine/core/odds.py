"""Exact odds, as a game reports them."""

from fractions import Fraction

from msgspec import Struct

from battles.engine.core.sheet import Table


class Distribution(Struct, frozen=True):
    """Outcomes in the order of a chart's bars. The chances add up to exactly one."""

    title: str
    chances: dict[str, Fraction]


class Odds(Struct, frozen=True, kw_only=True):
    distributions: tuple[Distribution, ...]
    """Every game gives at least the distributions of hits and of damage."""
    kill: Fraction
    tables: tuple[Table, ...] = ()
    note: str = ""
    """What was assumed, or why the shot cannot be made."""
