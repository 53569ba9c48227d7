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

_DELIMITERS = "\t,;|"
_NEVER_CLOSED = "\ud800"
"""This stands for a quotation mark that has no partner. No decoded text holds a lone surrogate."""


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


def _requoted(text: str, delimiter: str) -> str:
    """Quote properly each cell that only begins with a quotation mark, as `"Brick" Harlow` does.

    The `csv` module would drop those marks, or read on to a mark in some later row.
    """
    ends = re.escape(delimiter) + r"\n"
    opening = rf'(?<![^{ends}]) *+(?:("(?:[^"]++|"")*+") *(?![^{ends}])|("[^{ends}]*))'

    def mended(cell: re.Match[str]) -> str:
        if whole := cell[1]:
            return whole
        if cell[2].count('"') == 1:
            return _NEVER_CLOSED
        return '"' + cell[2].replace('"', '""') + '"'

    return re.sub(opening, mended, text)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    lines = StringIO(_requoted(text, delimiter))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                yield Row(number, cells)
    except csv.Error:
        raise BadInput(f"Line {reader.line_num} has a cell that is far too long.") from None


def _check_quotes(row: Row, delimiter: str) -> None:
    for place, cell in enumerate(row.cells):
        # An open quotation may be closed by chance, as by an inch mark lower in its column.
        first, *later = (line.count(delimiter) for line in cell.split("\n"))
        holds_rows = later and place + first == len(row.cells) - 1 and later[-1] == place
        if cell == _NEVER_CLOSED or (holds_rows and delimiter in cell):
            raise BadInput(
                f"Row {row.number}, column {letters(place)}: "
                'a quotation mark (") opens here, and is not closed in this cell.'
            )


def read_csv(text: str, score: Callable[[Row], int]) -> Grid:
    """`score` counts a row's known headings. The separator is the one that shows the most.

    Where none shows any, it is the tab, which is never part of a name.
    """
    if told := re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE):
        # Excel hides this line, so row numbers start after it.
        text = text[told.end() :]

    def headings_seen(delimiter: str) -> int:
        return max(map(score, islice(_rows(text[:50_000], delimiter), TOP_ROWS)), default=0)

    delimiters = _DELIMITERS + (told[1].strip('" ') if told else "")
    delimiter = max(delimiters, key=headings_seen)
    found = list(islice(_rows(text, delimiter), MAX_ROWS + 1))
    check_extent(len(found), max((_width(row) for row in found), default=0))
    rows = [Row(row.number, row.cells[:MAX_COLUMNS]) for row in found]
    for row in rows:
        _check_quotes(row, delimiter)
    return Grid(rows)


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
    for row in rows:
        cells = [guard(cell) if isinstance(cell, str) else cell for cell in row]
        # A reader that splits on another separator would find a formula in `a;=1+1;b`.
        could_split = any(re.search(r"[;\t|]", str(cell)) for cell in cells)
        csv.writer(
            out, quoting=csv.QUOTE_NONNUMERIC if could_split else csv.QUOTE_MINIMAL
        ).writerow(cells)
    # Excel reads UTF-8 only if it is marked.
    return out.getvalue().encode("utf-8-sig")
