"""Reads the table in a sheet: which worksheet, which game, and the values on each row."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fields import slug
from battles.engine.core.fleetfile import MAX_PROBLEMS, Json
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from fleet.exchange.cells import LONGEST, as_number, says_nothing, tidy
from fleet.exchange.columns import GAME_OPTIONS, SHEET_PARTS, Column, Layout
from fleet.exchange.decoding import decode_text
from fleet.exchange.grids import Grid, Row, Unreadable, read_csv
from fleet.exchange.headings import Headings, heading_row, read_headings, score
from fleet.exchange.zips import is_zip

Parts = dict[str, Json]
LayoutOf = Callable[[RuleSet], Layout]

_TOTALS = {"total", "totals", "subtotal", "grand_total", "total_points", "fleet_total", "sum"}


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
    """Reads the rows below the headings. Faults are gathered, each under its row and column."""

    def __init__(self, headings: Headings) -> None:
        self.headings, self.layout = headings, headings.layout
        self.places = {column: place for place, column in headings.columns.items()}
        self.problems: list[str] = []
        self.notes = list(headings.notes)
        self.whole: Parts = defaultdict(dict)
        self.first_said: dict[Column, Row] = {}

    def table(self, grid: Grid) -> Table:
        layout, rows = self.layout, list[Parts]()
        below = [row for row in grid.rows if row.number > self.headings.row.number]
        for row in below:
            if len(self.problems) <= MAX_PROBLEMS and self._holds_data(row):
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

    def _holds_data(self, row: Row) -> bool:
        filled = {at: tidy(cell) for at, cell in enumerate(row.cells) if tidy(cell)}
        read = {at: cell for at, cell in filled.items() if at in self.headings.columns}
        if not read or all(cell == tidy(self.headings.row[at]) for at, cell in read.items()):
            return False
        first = next(iter(filled.values()))
        is_comment = first.startswith("# ") and len(filled) == 1
        is_units = len(read) > 1 and all(c[0] + c[-1] in ("()", "[]") for c in read.values())
        if is_comment or is_units:
            return False
        words = [cell for at, cell in read.items() if _is_words(row[at])]
        if words in ([], [first]) and slug(first[:40]) in _TOTALS:
            self.notes.append(f"Row {row.number} was taken for totals, and not read.")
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
            else:
                self.problems.append(f"Row {row.number}: it needs a “{column.heading}” column.")

    def _check_counts(self, row: Row) -> None:
        for place in self.headings.counts:
            if not says_nothing(row[place]) and as_number(row[place][:LONGEST]) != 1:
                noun = self.layout.row_noun
                self._fault(row, place, f"one row is one {noun}. Copy the row for each {noun}.")


def _is_words(cell: str) -> bool:
    if isinstance(cell, Unreadable) or says_nothing(cell):
        return False
    return as_number(cell[:LONGEST]) is None


def _grids(data: bytes, layouts: Sequence[Layout]) -> list[Grid]:
    if is_zip(data):
        from fleet.exchange.workbooks import read_workbook

        return read_workbook(data)
    return [read_csv(decode_text(data), lambda row: max(score(row, each) for each in layouts))]


def _choose_grid(grids: list[Grid], layouts: Sequence[Layout], name: str | None) -> Grid:
    if name and any(grid.name for grid in grids):
        names = ", ".join(quoted(grid.name) for grid in grids)
        if not (grids := [grid for grid in grids if slug(grid.name) == slug(name)]):
            raise BadInput(f"There is no worksheet called {quoted(name)}. There are: {names}.")
    found = [(grid, layout, *heading_row(grid, layout)) for grid in grids for layout in layouts]
    whole = {
        grid.name: grid
        for grid, layout, _, row in found
        if row is not (grid.rows or [row])[-1]
        and set(layout.needed) <= {match[0] for match in map(layout.find, row.cells) if match}
    }
    if len(whole) > 1:
        raise BadInput(
            f"Several worksheets have a table: {', '.join(map(quoted, whole))}. Name the one to "
            "read (convert --sheet), or save it as a file of its own."
        )
    if whole:
        return next(iter(whole.values()))
    if found and (best := max(found, key=lambda each: each[2]))[2] >= min(
        2, len(best[1].needed) - 1
    ):
        return best[0]
    wanted = ", ".join(f"“{column.heading}”" for column in layouts[0].needed[:2])
    raise BadInput(
        f"This is not JSON, nor a sheet of {layouts[0].row_noun}s: no row near the top has "
        f"headings such as {wanted}."
    )


def _game_named(grid: Grid, row: Row) -> RuleSet | None:
    """From the sheet's own `game` column. A bad value there is reported later, with the rest."""
    games = {slug(word): GAMES[o.key] for o in GAME_OPTIONS for word in (o.key, o.name)}
    for place, heading in enumerate(row.cells):
        if slug(heading[:80]) == "game":
            said = (slug(other[place][:80]) for other in grid.rows if other.number > row.number)
            return next((games[word] for word in said if word in games), None)
    return None


def _read(grid: Grid, layout: Layout) -> Table:
    headings = read_headings(grid, heading_row(grid, layout)[1], layout)
    refuse(headings.problems)
    return _Rows(headings).table(grid)


def _read_as_any(grid: Grid, layouts: Sequence[Layout]) -> Table:
    """Several games have these columns, so the values must tell them apart."""
    tables, refusals = [], []
    for layout in layouts:
        try:
            tables.append(_read(grid, layout))
        except BadInput as error:
            refusals.append(error)
    if len(tables) == 1:
        return tables[0]
    if not tables and len({error.problems for error in refusals}) == 1:
        raise refusals[0]
    games = " or ".join(each.rules.name for each in tables or layouts)
    ask = f"This sheet could be for {games}. Choose the game (--game), or add a “game” column."
    if tables:
        raise BadInput(ask)
    raise BadInput(ask, *min(refusals, key=lambda error: len(error.problems)).problems)


def read_table(data: bytes, layout_of: LayoutOf, game: RuleSet | None, sheet: str | None) -> Table:
    """`game` is for a sheet that does not name its own."""
    layouts = [layout_of(rules) for rules in GAMES.values()]
    grid = _choose_grid(_grids(data, layouts), layouts, sheet)
    found = {layout: heading_row(grid, layout) for layout in layouts}
    most, row = max(found.values(), key=lambda pair: pair[0])
    if rules := _game_named(grid, row) or game:
        return _read(grid, layout_of(rules))
    return _read_as_any(grid, [layout for layout in layouts if found[layout][0] == most])
