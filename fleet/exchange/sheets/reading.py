"""Reads the values on the rows below a sheet's headings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise

from battles.engine.core.errors import BadInput, Problem, quoted
from battles.engine.core.fleet import MAX_NAME
from battles.engine.core.nodes import MAX_PROBLEMS
from battles.engine.core.ruleset import RuleSet
from fleet.exchange.sheets import footers, ship_rows
from fleet.exchange.sheets.cell_values import LONGEST, as_number, says_nothing, tidy
from fleet.exchange.sheets.grids import Grid, Merged, Row, Unreadable
from fleet.exchange.sheets.headings import Headings, heading_row, read_headings
from fleet.exchange.sheets.layouts import QUANTITY, SHEET_PARTS, Column, Layout
from fleet.exchange.sheets.ship_rows import Parts


@dataclass(frozen=True)
class Table:
    rules: RuleSet
    whole: Parts
    """What holds for the whole sheet."""
    rows: list[Parts]
    notes: list[str]


def refuse(problems: Sequence[str | Problem]) -> None:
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
        self.rows: list[tuple[int, Parts]] = []
        """Each ship or pilot, after the number of the row on which it begins."""
        self.sharing: dict[int, list[Parts]] = {}
        """The ships that one merged quantity counts, by the row on which it begins."""
        self.missed: set[Column] = set()
        self.first_said: dict[Column, Row] = {}

    def table(self, grid: Grid) -> Table:
        below = [row for row in grid.rows if row.number > self.headings.row.number]
        listed = [
            (row, row.number > above.number + 1)
            for above, row in pairwise([self.headings.row, *below])
            if self._says_something(row)
        ]
        foot = dict(footers.at_the_foot(listed, self.headings))
        is_below_totals = False
        for row, after_gap in listed:
            if len(self.problems) > MAX_PROBLEMS:
                break
            is_last = row is listed[-1][0]
            if aside := footers.plainly_aside(row, self.headings, after_gap and bool(self.rows)):
                is_below_totals |= aside == "totals" and bool(self.rows)
                if footers.may_be_a_name(row, self.headings, len(self.rows), is_last):
                    self._read_unless_faulty(row, aside)
                else:
                    self._pass_over(row, aside)
            elif is_below_totals and footers.is_only_a_figure(row, self.headings):
                self._read_unless_faulty(row, foot.get(row.number, "a remark"))
            elif self.rows and (aside := foot.get(row.number)):
                self._read_unless_faulty(row, aside)
            else:
                self._read(row)
        return self._finished()

    def _finished(self) -> Table:
        layout, rows = self.layout, list[Parts]()
        seats = [seat.key for seat in layout.rules.seats]
        self._share_quantities()
        for number, parts in self.rows:
            try:
                rows += (ships := ship_rows.multiplied(parts, seats))
            except BadInput as error:
                self.problems.append(f"Row {number}: {error}")
                continue
            self._check_room(number, len(rows))
            if not ships:
                self.notes.append(f"Row {number} has a quantity of 0, and was left out.")
            elif len(ships) > 1 and seats[0] in parts:
                names = ", ".join(ship[seats[0]].get("name", "") for ship in ships)
                self.notes.append(f"Row {number} is {len(ships)} ships, flown by {names}.")
            elif len(ships) > 1 and "written" in parts["count"]:
                self.notes.append(f"Row {number} is {len(ships)} ships.")
        if said := [row for c, row in self.first_said.items() if c.part == "faction"]:
            self._check_filled(said[0], {"faction": self.whole["faction"]}, set())
        refuse(self.problems)
        if not rows and not self.first_said:
            raise BadInput(f"There are no {layout.row_noun}s below the headings.")
        return Table(layout.rules, dict(self.whole), rows, self.notes)

    def _share_quantities(self) -> None:
        """A quantity that is merged over the rows of several ships counts them all together."""
        for number, ships in self.sharing.items():
            quantity = ships[0]["count"]["quantity"]
            if len(ships) == 1 or not quantity:
                continue
            if quantity != len(ships):
                self.problems.append(
                    f"Row {number}: a quantity of {quantity} is merged over {len(ships)} ships. "
                    "Give each row a quantity of its own."
                )
            for ship in ships:
                del ship["count"]

    def _check_room(self, number: int, count: int) -> None:
        if count > (most := self.layout.most_rows):
            raise BadInput(
                f"Row {number}: too many {self.layout.row_noun}s; the limit is {most:,}."
            )

    def _fault(self, row: Row, place: int, cause: str) -> None:
        self.problems.append(f"{self.headings.at(row, place)}: {cause}")

    def _pass_over(self, row: Row, aside: str) -> None:
        self.notes.append(f"Row {row.number} was taken for {aside}, and not read.")

    def _says_something(self, row: Row) -> bool:
        """False if it is blank where we read, repeats the headings, or gives their units."""
        read = {at: cell for at in self.headings.columns if (cell := tidy(row[at]))}
        if all(cell == tidy(self.headings.row[at]) for at, cell in read.items()):
            return False
        return len(read) == 1 or any(c[0] + c[-1] not in ("()", "[]") for c in read.values())

    def _read_unless_faulty(self, row: Row, aside: str) -> None:
        trial = _Rows(self.headings)
        trial.whole, trial.rows = deepcopy((self.whole, self.rows[-1:]))
        trial.first_said = dict(self.first_said)
        trial._read(row)
        if trial.problems:
            self._pass_over(row, aside)
        else:
            self._read(row)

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

    def _read(self, row: Row) -> None:
        if "".join(row.cells[len(self.headings.row.cells) :]).strip():
            self.problems.append(
                f"Row {row.number}: it has more cells than there are headings. Put quotation "
                "marks round any value that has the separator in it."
            )
            return
        spoilt: set[Column] = set()
        values = list(self._values(row, spoilt))
        for place, column, value in values:
            if column.part in SHEET_PARTS:
                self._agree(row, place, column, value)
        if not (parts := _gathered(values)):
            return
        own = _gathered([v for v in values if not isinstance(row[v[0]], Merged)])
        if (
            self.rows
            and "design" in (above := self.rows[-1][1])
            and ship_rows.continues(above, own)
        ):
            self._extend(row, own, spoilt)
            return
        self._count(row, parts)
        self._name_crew(parts)
        self._check_filled(row, {part: {} for part in self.layout.row_parts} | parts, spoilt)
        self._check_counts(row)
        self.rows.append((row.number, parts))
        self._check_room(row.number, len(self.rows))

    def _extend(self, row: Row, more: Parts, spoilt: set[Column]) -> None:
        number, ship = self.rows[-1]
        # A merged cell, such as one arc for two weapons, speaks for each of them.
        merged = _gathered(list(self._values(row.only(Merged), set())))
        more = {part: {**merged.get(part, {}), **more[part]} for part in more}
        self._check_filled(row, {part: more[part] for part in more if part != "design"}, spoilt)
        try:
            ship_rows.extend(ship, more)
        except BadInput as error:
            self.problems.append(f"Row {row.number}: {error}")
        if not merged:
            self.notes.append(f"Row {row.number} was read as more of the ship in row {number}.")

    def _count(self, row: Row, parts: Parts) -> None:
        column = QUANTITY if "count" in parts else self.layout.needed[0]
        ship_rows.take_count(parts)
        if "count" in parts:
            is_shared = self.sharing and isinstance(row[self.places[column]], Merged)
            first = max(self.sharing) if is_shared else row.number
            self.sharing.setdefault(first, []).append(parts)

    def _name_crew(self, parts: Parts) -> None:
        """A list by quantity often gives a skill and no names."""
        if "count" in parts and "name" in parts.get("design", {}):
            for seat in self.layout.rules.seats:
                if seat.key in parts:
                    role = f" {seat.name.lower()}"
                    name = parts["design"]["name"][: MAX_NAME - len(role)] + role
                    parts[seat.key].setdefault("name", name)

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


def _gathered(values: Sequence[tuple[int, Column, object]]) -> Parts:
    parts: Parts = {}
    for _, column, value in values:
        if column.part not in SHEET_PARTS:
            part = parts.setdefault(column.part, {})
            if isinstance(value, list):
                value = list(dict.fromkeys([*part.get(column.key, ()), *value]))
            part[column.key] = value
    return parts


def read_rows(grid: Grid, layout: Layout) -> Table:
    headings = read_headings(grid, heading_row(grid, layout)[1], layout)
    refuse(headings.problems)
    return _Rows(headings).table(grid)
