"""Tells the sums and remarks that people put under a table from the table's own rows."""

import re
from collections.abc import Iterator, Sequence

from battles.engine.core.fields import slug
from fleet.exchange.sheets.cell_values import LONGEST, as_number, says_nothing, tidy
from fleet.exchange.sheets.grids import Row, Unreadable
from fleet.exchange.sheets.headings import Headings
from fleet.exchange.sheets.layouts import SHEET_PARTS

_SUM = r"((grand|fleet|sub)_?)?(totals?|sum|averages?|avg|count)"
_TOTALS = re.compile(rf"{_SUM}(_points|_cost)?(_\d+(_pts|_points)?)?")
_LABEL = re.compile(rf"({_SUM}|points|notes?|remarks?)(_.*)?")


def _filled(row: Row) -> dict[int, str]:
    return {at: tidy(cell) for at, cell in enumerate(row.cells) if cell and tidy(cell)}


def _words(row: Row, headings: Headings) -> list[str]:
    """What it says under the headings that are read, other than numbers."""
    cells = (row[at] for at in headings.columns)
    said = (c for c in cells if not isinstance(c, Unreadable) and not says_nothing(c))
    return [tidy(cell) for cell in said if as_number(cell[:LONGEST]) is None]


def plainly_aside(row: Row, headings: Headings, after_gap: bool) -> str | None:
    """“totals” or “a remark”, for a row that is one wherever it stands."""
    filled = _filled(row)
    place, first = next(iter(filled.items()))
    if _words(row, headings) in ([], [first]) and _TOTALS.fullmatch(slug(first[:40])):
        return "totals"
    is_lone_name = len(filled) == 1 and headings.columns[place].key == "name"
    is_sentence_apart = after_gap and len(first.split()) > 2
    if is_lone_name and (first.startswith("# ") or is_sentence_apart):
        return "a remark"
    return None


def _likely_aside(row: Row, headings: Headings, after_gap: bool) -> str | None:
    """None if it seems meant as a row of the table, however faulty."""
    filled, words = _filled(row), _words(row, headings)
    first = next(iter(filled.values()))
    columns = [headings.columns[at] for at in filled if at in headings.columns]
    own = [column for column in columns if column.part not in SHEET_PARTS]
    is_named = any(column.key == "name" for column in own)
    starts_with_label = first.endswith(":") or _LABEL.fullmatch(slug(first[:80]))
    if len(words) <= 2 and starts_with_label:
        return "a remark"
    if not words and not is_named:
        return "totals"
    is_name_and_detail = len(own) == 2 and is_named and own[0].part == own[1].part
    if len(own) > 2 or is_name_and_detail:
        return None
    # A name alone, right under the table, is more likely a row that was left unfinished.
    is_name = len(first.split()) <= 2 and first[-1].isalnum() and ":" not in first
    return None if is_named and is_name and not after_gap else "a remark"


def at_the_foot(rows: Sequence[tuple[Row, bool]], headings: Headings) -> Iterator[tuple[int, str]]:
    """The numbers of the last rows, and what to take each for if it cannot be read as data.

    Each of `rows` comes with whether there is a gap above it.
    """
    for row, after_gap in reversed(rows):
        if not (aside := _likely_aside(row, headings, after_gap)):
            return
        yield row.number, aside
