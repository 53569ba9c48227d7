"""Tells the sums and remarks that people put under a table from the table's own rows."""

import re
from collections.abc import Iterator, Sequence

from battles.engine.core.fields import slug
from fleet.exchange.sheets.cell_values import LONGEST, as_number, says_nothing, tidy
from fleet.exchange.sheets.counts import SUM, is_totals
from fleet.exchange.sheets.grids import Row, Unreadable
from fleet.exchange.sheets.headings import Headings
from fleet.exchange.sheets.layouts import SHEET_PARTS

_LABEL = re.compile(rf"({SUM}|points|notes?|remarks?|budget|(un)?spent|remaining|limit)(_.*)?")


def _filled(row: Row) -> dict[int, str]:
    return {at: tidy(cell) for at, cell in enumerate(row.cells) if cell and tidy(cell)}


def _words(row: Row, headings: Headings) -> list[str]:
    """What it says under the headings that are read, other than numbers."""
    cells = (row[at] for at in headings.columns)
    said = (c for c in cells if not isinstance(c, Unreadable) and not says_nothing(c))
    return [tidy(cell) for cell in said if as_number(cell[:LONGEST]) is None]


def may_be_a_name(row: Row, headings: Headings, above: int, is_last: bool) -> bool:
    """Whether a row with a label such as “Count” may be someone of that name.

    `above` is how many ships or pilots come before it.
    """
    first, *rest = _filled(row).values()
    if slug(first[:40]) == "count":
        return not (is_last and rest == [str(above)])
    return not above and all(row[at].strip() for at in headings.columns)


def is_only_a_figure(row: Row, headings: Headings) -> bool:
    """Whether it has no more than a label and a number, as a budget under the totals has."""
    said = [at for at in _filled(row) if at in headings.columns]
    return len(said) <= 2 and len(_words(row, headings)) <= 1


def plainly_aside(row: Row, headings: Headings, after_gap: bool) -> str | None:
    """“totals” or “a remark”, for a row that is one wherever it stands."""
    filled = _filled(row)
    place, first = next(iter(filled.items()))
    label, *more = _words(row, headings) or [first]
    if is_totals(label) and not more:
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
