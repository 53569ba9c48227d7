"""Tells the numbers that count ships from those that total them or only number their rows."""

import re
from collections.abc import Sequence

from battles.engine.core.errors import BadInput
from battles.engine.core.fields import slug
from battles.engine.core.fleet import MAX_SHIPS
from fleet.exchange.sheets.cell_values import read_quantity, tidy

SUM = r"((grand|fleet|sub)_?)?(totals?|sum|averages?|avg|count)"
_TOTALS = re.compile(rf"{SUM}(_points|_cost)?(_\d+(_pts|_points)?)?")
_HEADINGS = {"number", "no", "nr", "num", "amount", "amt", "ships", "models", "x"}


def is_totals(cell: str) -> bool:
    return _TOTALS.fullmatch(slug(cell[:40])) is not None


def may_head_counts(heading: str) -> bool:
    return tidy(heading) in ("#", "№", "×") or slug(heading[:80]) in _HEADINGS


def are_counts(heading: str, cells: Sequence[str]) -> bool:
    """Whether these are quantities, rather than row numbers or hull numbers."""
    try:
        numbers = [n for cell in cells if (n := read_quantity(cell, MAX_SHIPS)) is not None]
    except BadInput:
        return False
    if slug(heading[:80]) in ("amount", "amt"):
        return True
    is_a_run = len(numbers) > 2 and sorted(numbers) == [*range(min(numbers), max(numbers) + 1)]
    return not is_a_run and numbers != [1, 2]
