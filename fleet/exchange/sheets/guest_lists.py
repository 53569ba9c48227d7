"""Reads the names in a list of guests: a sheet with or without headings, or lines from a chat."""

import re
from collections.abc import Iterator, Sequence

from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fields import slug
from fleet.exchange.sheets.cell_values import as_number, read_names, read_text, tidy
from fleet.exchange.sheets.counts import is_totals
from fleet.exchange.sheets.finding import Source, read_grids
from fleet.exchange.sheets.grids import TOP_ROWS, Grid, Row, Unreadable, letters
from fleet.exchange.sheets.reading import refuse

_FIRST_NAMES = ("first_name", "firstname", "given_name", "forename", "first")
_SURNAMES = ("last_name", "lastname", "family_name", "surname", "last")
_NAMES = (
    *("player", "player_name", "guest", "guest_name", "full_name", "name", "your_name"),
    *("participant", "attendee", "entrant", "member", *_FIRST_NAMES, *_SURNAMES, "nickname"),
)
"""The headings under which names stand, best first."""
_OTHERS = ("faction", "fleet", "army", "club", "team", "email", "e_mail", "phone", "paid", "note")
_HEADINGS = {*_NAMES, *_OTHERS}
_LIST_MARKS = re.compile(r"^(\d+[.)]|[-–*•]) |,$")


def _word(cell: str) -> str:
    plain = re.sub(r"[(\[].*|(?<=[a-z])(?=Name)", " ", cell[:80])
    return slug(plain).removesuffix("s")


def _count_headings(row: Row) -> int:
    words = {_word(cell) for cell in row.cells[:300]}
    return len(words & _HEADINGS) if not words.isdisjoint(_NAMES) else 0


def _under_headings(grid: Grid, head: Row) -> tuple[list[Row], list[int]]:
    words = [_word(cell) for cell in head.cells]
    best = next(name for name in _NAMES if name in words)
    places = [words.index(best)]
    if best in ("name", *_FIRST_NAMES):
        places += [words.index(name) for name in _SURNAMES if name in words][:1]
    below = [row for row in grid.rows if row.number > head.number and row.cells != head.cells]
    return below, places


def _first_with_words(rows: Sequence[Row]) -> int:
    """A list with no headings may have a column of numbers before its names."""
    filled = ((at, cell) for row in rows for at, cell in enumerate(row.cells) if tidy(cell))
    return min((at for at, cell in filled if as_number(cell[:80]) is None), default=0)


def _unread(grid: Grid, head: Row | None, rows: Sequence[Row], places: list[int]) -> Iterator[str]:
    for row in grid.rows:
        if head and row.number < head.number:
            yield f"Row {row.number} is above the headings, and was not read."
    filled = {at for row in rows for at, cell in enumerate(row.cells) if tidy(cell)}
    for place in sorted(filled - {*places}):
        heading = quoted(tidy(head[place])) if head and tidy(head[place]) else "no heading"
        yield f"Column {letters(place)} ({heading}) was not read."


def _names_in(row: Row, places: list[int]) -> list[str]:
    """One name, unless a cell has several lines."""
    cells = [row[place] for place in places]
    for cell in cells:
        if isinstance(cell, Unreadable):
            raise BadInput(cell)
    lines = " ".join(filter(None, map(read_names, cells))).split("\n")
    return [name for line in lines if (name := read_text(_LIST_MARKS.sub("", line)))]


def _choose(grids: list[Grid]) -> Grid:
    filled = [grid for grid in grids if grid.rows]
    headed = [grid for grid in filled if any(map(_count_headings, grid.rows[:TOP_ROWS]))]
    if len(likely := headed or filled) > 1:
        names = ", ".join(quoted(grid.name) for grid in likely)
        raise BadInput(f"Several worksheets have a list: {names}. Paste the one that you want.")
    return likely[0] if likely else Grid([])


def read_guests(source: Source) -> tuple[tuple[str, ...], list[str]]:
    """The names, and notes on what was not read."""
    grid = _choose(read_grids(source, _count_headings))
    head = max(grid.rows[:TOP_ROWS], key=_count_headings, default=None)
    if head and _count_headings(head):
        rows, places = _under_headings(grid, head)
    else:
        head, rows = None, _without_headings(grid)
        places = [_first_with_words(rows)]
    notes, problems = list(_unread(grid, head, rows, places)), list[str]()
    found: dict[str, tuple[str, int]] = {}
    for row in rows:
        try:
            names = _names_in(row, places)
            if not names or _is_aside(row, names[0]):
                notes.append(f"Row {row.number} was not taken for a guest, and was not read.")
                continue
            for name in names:
                if earlier := found.get(name.casefold()):
                    raise BadInput(
                        f"{earlier[0]} is here twice, first in row {earlier[1]}. "
                        "Add an initial to one."
                    )
                found[name.casefold()] = name, row.number
        except BadInput as error:
            problems.append(f"Row {row.number}: {error}")
    refuse(problems)
    if not found:
        raise BadInput("There are no names in this list.")
    guests = tuple(name for name, _ in found.values())
    if not head and any("," in name for name in guests):
        notes.append(
            "Commas were taken as parts of names. If they part columns, add a row of headings, "
            "such as “Player, Faction”."
        )
    return guests, notes


def _is_aside(row: Row, name: str) -> bool:
    """Whether the row is a title, a comment or a total."""
    first = next(tidy(cell) for cell in row.cells if tidy(cell))
    is_total = is_totals(first) and slug(first) != "count"
    return is_total or name.endswith(":") or first.startswith("# ")


def _without_headings(grid: Grid) -> list[Row]:
    """Tabs have parted the cells already. Other separators are told by the shape of the list."""
    rows = list(grid.rows)
    if any(len(row.cells) > 1 and any(row.cells[1:]) for row in rows):
        return rows
    # One comma is more likely in a name, as in “Byron, Ada”.
    if len(rows) == 1 and len(names := re.split(r"[,;|]", rows[0][0])) > 2:
        return [Row(rows[0].number, [name]) for name in names if name.strip()]
    for separator in ";|":
        if rows and all(separator in row[0] for row in rows):
            return [Row(row.number, row[0].split(separator)) for row in rows]
    return rows
