"""Finds the table in a file: which worksheet holds it, and which game it is for."""

from collections.abc import Callable, Sequence

from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fields import slug
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from fleet.exchange.sheets.grids import Grid, Row, read_csv, split_lines
from fleet.exchange.sheets.headings import heading_row, score
from fleet.exchange.sheets.layouts import GAME_OPTIONS, Layout
from fleet.exchange.sheets.reading import Table, read_rows

LayoutOf = Callable[[RuleSet], Layout]
Source = str | bytes
"""A file's text, or the bytes of a workbook."""


def read_grids(source: Source, count_headings: Callable[[Row], int]) -> list[Grid]:
    if isinstance(source, str):
        grids = [read_csv(source, count_headings)]
    else:
        from fleet.exchange.sheets.workbooks import read_workbook

        grids = read_workbook(source)
    return [split_lines(grid, count_headings) for grid in grids]


def _has_table(grid: Grid, layout: Layout) -> bool:
    _, row = heading_row(grid, layout)
    named = {match[0] for match in map(layout.find, row.cells) if match}
    return named >= set(layout.needed) and row is not grid.rows[-1]


def _choose_grid(grids: list[Grid], layouts: Sequence[Layout], name: str | None) -> Grid:
    if name and any(grid.name for grid in grids):
        names = ", ".join(quoted(grid.name) for grid in grids)
        if not (grids := [grid for grid in grids if slug(grid.name) == slug(name)]):
            raise BadInput(f"There is no worksheet called {quoted(name)}. There are: {names}.")
    scored = [(max(heading_row(grid, each)[0] for each in layouts), grid) for grid in grids]
    # One known heading may be chance, except on a roster, which needs only two.
    least = min(2, len(layouts[0].needed) - 1)
    likely = [grid for n, grid in sorted(scored, key=lambda pair: -pair[0]) if n >= least]
    if not likely:
        wanted = ", ".join(f"“{column.heading}”" for column in layouts[0].needed[:2])
        raise BadInput(
            f"This is not JSON, nor a sheet of {layouts[0].row_noun}s: no row near the top has "
            f"headings such as {wanted}."
        )
    whole = [grid for grid in likely if any(_has_table(grid, each) for each in layouts)]
    if len(whole) > 1:
        raise BadInput(
            f"Several worksheets have a table: {', '.join(quoted(grid.name) for grid in whole)}. "
            "Name the one to read, or save it as a file of its own.",
            field="sheet",
        )
    return (whole or likely)[0]


def _game_named(grid: Grid, row: Row) -> RuleSet | None:
    """From the sheet's own `game` column. A bad value there is reported later, with the rest."""
    games = {slug(word): GAMES[o.key] for o in GAME_OPTIONS for word in (o.key, o.name)}
    for place, heading in enumerate(row.cells):
        if slug(heading[:80]) == "game":
            said = (slug(other[place][:80]) for other in grid.rows if other.number > row.number)
            return next((games[word] for word in said if word in games), None)
    return None


def _read_as_any(grid: Grid, layouts: Sequence[Layout]) -> Table:
    """Where several games have these columns, the values must tell them apart."""
    tables, refusals = [], {}
    for layout in layouts:
        try:
            tables.append(read_rows(grid, layout))
        except BadInput as error:
            refusals[layout.rules.name] = error.problems
    if len(tables) == 1:
        return tables[0]
    choose = "Choose the game, or add a “game” column."
    if tables:
        games = " or ".join(table.rules.name for table in tables)
        raise BadInput(f"This sheet could be for {games}. {choose}")
    game, problems = min(refusals.items(), key=lambda refusal: len(refusal[1]))
    if len(set(refusals.values())) == 1:
        raise BadInput(*problems)
    raise BadInput(*problems, f"That is if the sheet is for {game}. Is it not? {choose}")


def read_table(
    source: Source, layout_of: LayoutOf, game: RuleSet | None, sheet: str | None
) -> Table:
    """`game` is for a sheet that does not name its own."""
    layouts = [layout_of(rules) for rules in GAMES.values()]
    grids = read_grids(source, lambda row: max(score(row, layout) for layout in layouts))
    grid = _choose_grid(grids, layouts, sheet)
    found = {layout: heading_row(grid, layout) for layout in layouts}
    most, row = max(found.values(), key=lambda pair: pair[0])
    if rules := _game_named(grid, row) or game:
        return read_rows(grid, layout_of(rules))
    return _read_as_any(grid, [layout for layout in layouts if found[layout][0] == most])
