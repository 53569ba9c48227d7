"""A sheet as plain rows of text, and CSV files to and from that."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import islice

from battles.engine.core.errors import BadInput
from fleet.exchange.sheets.cell_values import Cell, guard

MAX_ROWS = 2500
MAX_COLUMNS = 256
TOP_ROWS = 20
"""How many filled rows from the top the headings may be."""

_DELIMITERS = ",;\t|"
_LAST_LINE = "\ufdd0"


class Unreadable(str):
    """Stands for a cell that has no usable value, and says why."""


class Merged(str):
    """The text of a cell that is merged down from a row above."""


@dataclass(frozen=True)
class Row:
    number: int
    cells: Sequence[str]

    def __getitem__(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def only(self, kind: type[str]) -> "Row":
        return Row(self.number, [cell if isinstance(cell, kind) else "" for cell in self.cells])


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Row]
    """Only the rows with something in them are kept."""
    name: str = ""


def letters(place: int) -> str:
    """What a spreadsheet calls the column at this place: A, B … Z, AA."""
    higher, last = divmod(place, 26)
    return (letters(higher - 1) if higher else "") + chr(ord("A") + last)


def check_extent(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise BadInput(f"The sheet has too many rows; the limit is {MAX_ROWS:,}.")
    if columns > MAX_COLUMNS:
        raise BadInput(f"The sheet has too many columns; the limit is {MAX_COLUMNS}.")


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                yield Row(number, cells)
    except csv.Error:
        raise BadInput(f"Line {reader.line_num} has a cell that is far too long.") from None


def read_csv(text: str, score: Callable[[Row], int]) -> Grid:
    """`score` counts a row's known headings. The separator is the one that shows the most."""
    if told := re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE):
        # Excel hides this line, so row numbers start after it.
        text = text[told.end() :]

    def headings_seen(delimiter: str) -> int:
        return max(map(score, islice(_rows(text[:50_000], delimiter), TOP_ROWS)), default=0)

    delimiters = _DELIMITERS + (told[1].strip('" ') if told else "")
    # An open quote would swallow every later row without a word; then it swallows this line too.
    found = _rows(f"{text}\n{_LAST_LINE}", max(delimiters, key=headings_seen))
    *rows, last = islice(found, MAX_ROWS + 2)
    check_extent(len(rows), max((_width(row) for row in rows), default=0))
    if last.cells != [_LAST_LINE]:
        raise BadInput(
            f"Row {last.number}, column {letters(len(last.cells) - 1)}: "
            'a quotation mark (") opens here and is never closed.'
        )
    return Grid([Row(row.number, row.cells[:MAX_COLUMNS]) for row in rows])


def split_lines(grid: Grid, score: Callable[[Row], int]) -> Grid:
    """A spreadsheet that expected another separator leaves each whole line in its first cell."""
    lines = {row.number: row[0] for row in grid.rows}
    has_columns = any(any(row.cells[1:]) for row in grid.rows)
    if has_columns or not lines or max(lines) > MAX_ROWS:
        return grid
    text = "\n".join(lines.get(number + 1, "") for number in range(max(lines)))
    with suppress(BadInput):
        return Grid(read_csv(text, score).rows, grid.name)
    return grid


def _width(row: Row) -> int:
    return len(row.cells) if "".join(row.cells[MAX_COLUMNS:]).strip() else 0


def write_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    out = StringIO()
    csv.writer(out).writerows([guard(c) if isinstance(c, str) else c for c in row] for row in rows)
    # Excel reads UTF-8 only if it is marked.
    return out.getvalue().encode("utf-8-sig")
