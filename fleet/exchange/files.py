"""Fleets and rosters from files of any supported kind. Nothing here needs Django.

A file's kind is told from its content, never from its name.
"""

import logging
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from battles.engine.core.errors import BadInput
from battles.engine.core.fields import slug
from battles.engine.core.fleet import Fleet
from battles.engine.core.fleetfile import MAX_BYTES, Reader
from battles.engine.core.nodes import Json
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import find_game, read_fleet
from fleet.exchange.formats.decoding import check_size, decode, parse_json
from fleet.exchange.formats.forum_text import is_forum_text, read_forum_text
from fleet.exchange.formats.zips import is_zip
from fleet.exchange.rosters import Roster, read_recruit, read_roster
from fleet.exchange.sheets.finding import LayoutOf, Source, read_table
from fleet.exchange.sheets.layouts import WEAPON_PARTS, fleet_layout, roster_layout
from fleet.exchange.sheets.ship_rows import Parts

UNNAMED = "Imported fleet"

Content = TypeVar("Content")


@dataclass(frozen=True)
class Reading(Generic[Content]):
    content: Content
    notes: tuple[str, ...] = ()
    """What was not read, or may not be as its author meant."""
    encoding: str = ""
    """How its bytes were read as text. A workbook has none."""


def read_file(
    data: bytes, read: Callable[[Source], tuple[Content, Sequence[str]]]
) -> Reading[Content]:
    """`read` gives the content of a text or a workbook, and its notes."""
    check_size(data)
    if is_zip(data):
        content, notes = read(data)
        return Reading(content, tuple(notes))
    decoded = decode(data)
    content, notes = read(decoded.text)
    return Reading(content, (*decoded.notes, *notes), decoded.encoding)


def _is_json(text: str) -> bool:
    start = "".join(text.lstrip()[:200].split())
    # A title may begin with a bracket too, as in “[Draft] Blue Flight”.
    return start.startswith(("{", "//", "/*", "[{", "[[", "[]", '["'))


def _ship(rules: RuleSet, parts: Parts) -> Json:
    weapons = [parts[part] for part in WEAPON_PARTS if part in parts]
    design = {**parts["design"], "stats": parts.get("stats", {}), "weapons": weapons}
    return {"design": design, **{seat.key: parts.get(seat.key) for seat in rules.seats}}


def _near_namesakes(fleet: Fleet) -> Iterator[str]:
    """Names are kept as typed, so a slip on one row would quietly make a second design."""
    spelt: dict[str, str] = {}
    for name in dict.fromkeys(ship.design.name for ship in fleet.ships):
        first = spelt.setdefault(slug(unicodedata.normalize("NFKC", name)) or name, name)
        if first != name:
            yield f"“{first}” and “{name}” are spelt differently, so they are two designs."


def _seated_twice(fleet: Fleet) -> Iterator[str]:
    """Two people may share a name, so this is a note and no fault."""
    aboard = defaultdict(list)
    for number, ship in enumerate(fleet.ships, 1):
        for pilot in ship.crew.values():
            aboard[pilot.name.casefold()].append((pilot.name, str(number)))
    for seats in aboard.values():
        if len(seats) > 1:
            yield (
                f"{seats[0][0]} has {len(seats)} seats (ships {', '.join(n for _, n in seats)}), "
                f"and is taken for {len(seats)} people of one name. In a sheet, a ship with "
                "several weapons has its stats and crew on its first row only."
            )


def _fleet_in(
    source: Source, layout_of: LayoutOf, rules: RuleSet | None, sheet: str | None
) -> tuple[Fleet, list[str]]:
    if isinstance(source, str) and is_forum_text(source):
        rules, plain, notes = read_forum_text(source)
        return Reader(rules).fleet({"name": UNNAMED, **plain}), notes
    if isinstance(source, str) and _is_json(source):
        return read_fleet(parse_json(source)), []
    table = read_table(source, layout_of, rules, sheet)
    plain = {
        "name": UNNAMED,
        **table.whole.get("file", {}),
        "faction": table.whole.get("faction"),
        "doctrine": table.whole.get("doctrine"),
        "ships": [_ship(table.rules, parts) for parts in table.rows],
    }
    fleet = Reader(table.rules).fleet(plain, layout_of(table.rules).most_rows)
    return fleet, [*table.notes, *_near_namesakes(fleet)]


def read_fleet_file(
    data: bytes,
    game: str | None = None,
    sheet: str | None = None,
    layout_of: LayoutOf = fleet_layout,
) -> Reading[Fleet]:
    """`game` is for a sheet that does not name its own; `sheet` picks one worksheet of several."""

    def read(source: Source) -> tuple[Fleet, list[str]]:
        fleet, notes = _fleet_in(source, layout_of, find_game(game) if game else None, sheet)
        return fleet, [*notes, *_seated_twice(fleet)]

    return read_file(data, read)


def read_roster_file(
    data: bytes, game: str | None = None, sheet: str | None = None
) -> Reading[Roster]:
    def read(source: Source) -> tuple[Roster, list[str]]:
        if isinstance(source, str) and _is_json(source):
            return read_roster(parse_json(source)), []
        table = read_table(source, roster_layout, find_game(game) if game else None, sheet)
        seat = table.rules.seats[0].key
        recruits = tuple(read_recruit(table.rules, parts[seat]) for parts in table.rows)
        return Roster(table.rules.key, recruits), table.notes

    return read_file(data, read)


def load_fleet(path: Path, game: str | None = None, sheet: str | None = None) -> Fleet:
    return load_file(path, lambda data: read_fleet_file(data, game, sheet))


def load_file(path: Path, read: Callable[[bytes], Reading[Content]]) -> Content:
    """For commands, which may read two files: each problem and note names its own."""
    try:
        with path.open("rb") as file:
            reading = read(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadInput(f"{path.name}: {error.strerror}.") from None
    except BadInput as error:
        raise BadInput(*(f"{path.name}: {problem}" for problem in error.problems)) from None
    for note in reading.notes:
        logging.getLogger(__name__).warning("Note: %s: %s", path.name, note)
    return reading.content
