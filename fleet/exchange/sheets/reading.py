"""Reads the values on the rows below a sheet's headings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fields import slug
from battles.engine.core.fleetfile import MAX_PROBLEMS, Json
from battles.engine.core.ruleset import RuleSet
from fleet.exchange.sheets.cell_values import LONGEST, as_number, says_nothing, tidy
from fleet.exchange.sheets.grids import Grid, Row, Unreadable
from fleet.exchange.sheets.headings import Headings, heading_row, read_headings
from fleet.exchange.sheets.layouts import SHEET_PARTS, Column, Layout

Parts = dict[str, Json]

_TOTALS = re.compile(r"((grand|fleet|sub)_?)?(totals?|sum)(_points|_cost)?(_\d+(_pts|_points)?)?")


@dataclass(frozen=True)
class Table:
    rules: RuleSet
    whole: Parts
    """What holds for the whole sheet."""
    rows: list[Parts]
    notes: list[str]


def refuse(problems: Sequence[str]) -> None:
    if len(problems) > MAX_PROBLEMS:
        raise BadInput(*problems[:MAX_PROBLEMS], "There are more problems after these.")
    if problems:
        raise BadInput(*problems)


class _Rows:
    """Faults are gathered, each under its row and column."""

    def __init__(self, headings: Headings) -> None:
        self.headings, self.layout = headings, headings.layout
        self.places = {column: place for place, column in headings.columns.items()}
        self.problems: list[str] = []
        self.notes = list(headings.notes)
        self.whole: Parts = defaultdict(dict)
        self.missed: set[Column] = set()
        self.first_said: dict[Column, Row] = {}

    def table(self, grid: Grid) -> Table:
        layout, rows = self.layout, list[Parts]()
        below = [row for row in grid.rows if row.number > self.headings.row.number]
        for above, row in pairwise([self.headings.row, *below]):
            after_gap = bool(rows) and row.number > above.number + 1
            if len(self.problems) <= MAX_PROBLEMS and self._holds_data(row, after_gap):
                rows += filter(None, [self._read(row)])
            if len(rows) > layout.most_rows:
                raise BadInput(
                    f"Row {row.number}: too many {layout.row_noun}s; "
                    f"the limit is {layout.most_rows:,}."
                )
        if said := [row for c, row in self.first_said.items() if c.part == "faction"]:
            self._check_filled(said[0], {"faction": self.whole["faction"]}, set())
        refuse(self.problems)
        if not rows and not self.first_said:
            raise BadInput(f"There are no {layout.row_noun}s below the headings.")
        return Table(layout.rules, dict(self.whole), rows, self.notes)

    def _fault(self, row: Row, place: int, cause: str) -> None:
        self.problems.append(f"{self.headings.at(row, place)}: {cause}")

    def _holds_data(self, row: Row, after_gap: bool) -> bool:
        headings = self.headings
        filled = {at: tidy(cell) for at, cell in enumerate(row.cells) if cell and tidy(cell)}
        read = {at: cell for at, cell in filled.items() if at in headings.columns}
        if all(cell == tidy(headings.row[at]) for at, cell in read.items()):
            return False
        if len(read) > 1 and all(cell[0] + cell[-1] in ("()", "[]") for cell in read.values()):
            return False  # A row of units.
        place, first = next(iter(filled.items()))
        words = [cell for at, cell in read.items() if _is_words(row[at])]
        if words in ([], [first]) and _TOTALS.fullmatch(slug(first[:40])):
            self.notes.append(f"Row {row.number} was taken for totals, and not read.")
            return False
        if len(filled) == 1 and headings.columns[place].key == "name":
            is_sentence = after_gap and len(first.split()) > 2
            if first.startswith("# ") or is_sentence:
                self.notes.append(f"Row {row.number} was taken for a remark, and not read.")
                return False
        return True

    def _values(self, row: Row, spoilt: set[Column]) -> Iterator[tuple[int, Column, object]]:
        for place, column in self.headings.columns.items():
            try:
                if isinstance(cell := row[place], Unreadable):
                    raise BadInput(cell)
                if cell.strip() and (value := column.read(cell)) is not None:
                    yield place, column, value
            except BadInput as error:
                spoilt.add(column)
                self._fault(row, place, str(error))

    def _read(self, row: Row) -> Parts:
        if "".join(row.cells[len(self.headings.row.cells) :]).strip():
            self.problems.append(
                f"Row {row.number}: it has more cells than there are headings. Put quotation "
                "marks round any value that has the separator in it."
            )
            return {}
        parts: Parts = defaultdict(dict)
        spoilt: set[Column] = set()
        for place, column, value in self._values(row, spoilt):
            if column.part in SHEET_PARTS:
                self._agree(row, place, column, value)
            elif isinstance(value, list) and column.key in parts[column.part]:
                listed = parts[column.part][column.key]
                listed += [key for key in value if key not in listed]
            else:
                parts[column.part][column.key] = value
        if parts:
            self._check_filled(row, {part: {} for part in self.layout.row_parts} | parts, spoilt)
            self._check_counts(row)
        return dict(parts)

    def _agree(self, row: Row, place: int, column: Column, value: object) -> None:
        first = self.first_said.setdefault(column, row)
        said = self.whole[column.part].setdefault(column.key, value)
        if str(said).casefold() != str(value).casefold():
            self._fault(
                row,
                place,
                f"{quoted(tidy(row[place]))} differs from {quoted(tidy(first[place]))} in row "
                f"{first.number}. A sheet has one {column.heading} value.",
            )

    def _check_filled(self, row: Row, parts: Parts, spoilt: set[Column]) -> None:
        for column in self.layout.columns:
            if not column.required or column in spoilt or column.part not in parts:
                continue
            if column.key in parts[column.part]:
                continue
            if column in self.places:
                self._fault(row, self.places[column], "it is blank, and needs a value.")
            elif column not in self.missed:
                self.missed.add(column)
                self.problems.append(f"Row {row.number} needs a column headed “{column.heading}”.")

    def _check_counts(self, row: Row) -> None:
        for place in self.headings.counts:
            if not says_nothing(row[place]) and as_number(row[place][:LONGEST]) != 1:
                noun = self.layout.row_noun
                self._fault(row, place, f"one row is one {noun}. Copy the row for each {noun}.")


def _is_words(cell: str) -> bool:
    if isinstance(cell, Unreadable) or says_nothing(cell):
        return False
    return as_number(cell[:LONGEST]) is None


def read_rows(grid: Grid, layout: Layout) -> Table:
    headings = read_headings(grid, heading_row(grid, layout)[1], layout)
    refuse(headings.problems)
    return _Rows(headings).table(grid)
