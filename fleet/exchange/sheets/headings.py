"""Finds a sheet's row of headings, and works out which column each one means."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches

from battles.engine.core.errors import BadInput, quoted
from fleet.exchange.sheets import counts
from fleet.exchange.sheets.cell_values import tidy
from fleet.exchange.sheets.grids import TOP_ROWS, Grid, Merged, Row, letters
from fleet.exchange.sheets.layouts import QUANTITY, WEAPON_PARTS, Column, Layout, heading_words

UNREAD = {"points", "pts", "cost", "price", "total", "notes", "note", "comment", "comments"}
"""Headings that are passed over without a word."""
NO_MISSPELLING = {"colour", "color", "date", "name", "owner", "player", "kills", "score"}
COUNTS = {"qty", "quantity", "count", "copies"}


def score(row: Row, layout: Layout) -> int:
    """How many different columns this row's cells name."""
    return len({found[0] for cell in set(row.cells[:300]) if (found := layout.find(cell))})


def heading_row(grid: Grid, layout: Layout) -> tuple[int, Row]:
    """The row that looks most like the headings, after its score."""
    scored = ((score(row, layout), row) for row in grid.rows[:TOP_ROWS])
    return max(scored, key=lambda pair: pair[0], default=(0, Row(1, ())))


@dataclass
class Headings:
    row: Row
    layout: Layout
    columns: dict[int, Column] = field(default_factory=dict)
    """By place. Only a list of traits can be spread over several."""
    counts: list[int] = field(default_factory=list)
    """The places of columns such as `quantity`."""
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def at(self, row: Row, place: int) -> str:
        heading = quoted(tidy(self.row[place]))
        return f"Row {row.number}, column {letters(place)} ({heading[1:-1] or 'no heading'})"

    def fault(self, place: int, cause: str) -> None:
        self.problems.append(f"{self.at(self.row, place)}: {cause}")


def read_headings(grid: Grid, row: Row, layout: Layout) -> Headings:
    headings = Headings(row, layout)
    found = {place: layout.find(cell) for place, cell in enumerate(row.cells)}
    found |= _numbered_traits(row, layout)
    best: dict[Column, int] = {}
    for column, rank in filter(None, found.values()):
        best[column] = min(rank, best.get(column, rank))
    for place, match in found.items():
        # Beside `design`, a column called `ship` or `name` means something else.
        if match and (match[1] == best[match[0]] or match[0].key == "traits"):
            _claim(headings, place, match[0])
    below = [other for other in grid.rows if other.number > row.number]
    numbering = _find_counts(headings, below)
    for place in sorted(found.keys() - numbering):
        if place not in headings.columns and (cells := {r[place].strip() for r in below} - {""}):
            _account_for(headings, place, cells)
    if not headings.problems:
        headings.problems.extend(_missing(headings))
    return headings


def _find_counts(headings: Headings, below: list[Row]) -> set[int]:
    """Decide about each column such as `#`, say what was decided, and return their places."""
    layout, taken, decided = headings.layout, headings.columns, set[int]()
    needed = [place for place, column in taken.items() if column in layout.needed]
    # A row of totals has no name, or else is named as one.
    ships = [
        r for r in below if all(r[at].strip() and not counts.is_totals(r[at]) for at in needed)
    ]
    for place, heading in enumerate(headings.row.cells):
        is_wanted = QUANTITY in layout.columns and QUANTITY not in taken.values()
        if not (is_wanted and counts.may_head_counts(heading)) or place in taken:
            continue
        decided.add(place)
        column = f"Column {letters(place)} ({quoted(tidy(heading))})"
        cells = [
            r[place] for r in ships if r[place] != heading and not isinstance(r[place], Merged)
        ]
        if counts.are_counts(heading, cells):
            taken[place] = QUANTITY
            headings.notes.append(f"{column} was read as how many ships each row is.")
        else:
            headings.notes.append(
                f"{column} was taken for numbering, and not read. If it says how many ships, "
                "head it “quantity”."
            )
    return decided


def _numbered_traits(row: Row, layout: Layout) -> dict[int, tuple[Column, int] | None]:
    """After a `trait 1`, `trait 2` continues that list, and is not the second weapon's."""
    words = [heading_words(cell) for cell in row.cells]
    stems = {w[0] for w in words if w[1:] == ["1"] and w[0].rstrip("s") in ("trait", "talent")}
    return {
        place: layout.find(w[0])
        for place, w in enumerate(words)
        if len(w) == 2 and w[0] in stems and w[1].isdigit()
    }


def _claim(headings: Headings, place: int, column: Column) -> None:
    """A heading that is repeated moves on to the next weapon, or the next seat."""
    taken, layout = headings.columns, headings.layout
    words = heading_words(headings.row[place])
    repeated = any(heading_words(headings.row[other]) == words for other in taken)
    adds_more_traits = column.key == "traits" and not repeated
    if column not in taken.values() or adds_more_traits:
        taken[place] = column
        return
    seats = tuple(seat.key for seat in layout.rules.seats)
    family = next((parts for parts in (WEAPON_PARTS, seats) if column.part in parts), ())
    opened = {c.part for c in taken.values()}
    for other in layout.columns:
        is_next = other.part in family and other.key == column.key and other not in taken.values()
        opens_a_weapon = other.key == "name" and family == WEAPON_PARTS
        if is_next and (other.part in opened or opens_a_weapon):
            taken[place] = other
            return
    first = next(at for at in taken if taken[at] is column)
    headings.fault(place, f"column {letters(first)} has this heading too. Rename or remove one.")


def _account_for(headings: Headings, place: int, cells: set[str]) -> None:
    """A filled column that will not be read is a fault if it seems meant for us, or else a note."""
    layout, heading = headings.layout, headings.row[place]
    words = heading_words(heading)
    phrase = " ".join(words)
    known = layout.find(heading)
    if phrase in UNREAD:
        return
    if phrase in COUNTS:
        headings.counts.append(place)
    elif not known and (meant := _holder(headings, cells) or _meant(headings, words)):
        headings.fault(place, f"there is no such column. Did you mean “{meant}”?")
    elif not known and layout.find(phrase.rstrip("0123456789")):
        headings.fault(place, "there is no such column. Only a weapon’s columns take a number.")
    else:
        shown = quoted(tidy(heading)) if phrase else "no heading"
        headings.notes.append(f"Column {letters(place)} ({shown}) was not read.")


def _meant(headings: Headings, words: list[str]) -> str | None:
    if " ".join(words) in NO_MISSPELLING:
        return None
    numbers = [word for word in words if word.isdigit()]
    present = set(headings.columns.values())
    absent = {
        spelling.lower(): column.heading
        for column in reversed(headings.layout.columns)
        if column not in present
        for spelling in column.spellings[:3]
        if [word for word in spelling.split() if word.isdigit()] == numbers
    }
    close = get_close_matches(" ".join(words), absent, n=1, cutoff=0.75)
    return absent[close[0]] if close else None


def _holder(headings: Headings, cells: set[str]) -> str | None:
    """The absent column of traits or arcs that could hold these cells, whatever they are headed."""
    for column in headings.layout.columns:
        absent = column not in headings.columns.values() and column.part not in WEAPON_PARTS[1:]
        holds_choices = column.field and column.field.kind == "choices"
        if absent and (column.key == "traits" or holds_choices):
            with suppress(BadInput):
                if column.read(max(cells, key=len)):
                    return column.heading
    return None


def _missing(headings: Headings) -> Iterator[str]:
    present = set(headings.columns.values())
    layout = headings.layout
    names_crew = any(column.part == layout.rules.seats[0].key for column in present)
    if "design" in layout.row_parts and names_crew and present.isdisjoint(layout.needed):
        yield (
            f"Row {headings.row.number} has headings for crews, but none for ships. If this is a "
            "roster, import it as one."
        )
        return
    for column in layout.needed:
        if column not in present:
            yield (
                f"Row {headings.row.number}: there is no “{column.heading}” column, which "
                f"{layout.rules.name} needs."
            )
