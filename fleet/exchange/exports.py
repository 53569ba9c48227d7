"""Fleets and rosters as files to download, and the templates that people fill in."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.core.fields import Field, defaults
from battles.engine.core.fleet import Design, Fleet, Pilot, Ship
from battles.engine.core.fleetfile import MAX_BYTES, write_fleet
from battles.engine.core.legality import Appraisal, appraise
from battles.engine.core.nodes import Json
from battles.engine.core.own_traits.file import spread, write_own
from battles.engine.core.own_traits.holding import held
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from fleet.exchange.formats.forum_text import OWN_TRAITS
from fleet.exchange.rosters import Recruit, Roster, write_roster
from fleet.exchange.sheets.cell_values import Cell, show_field, show_names
from fleet.exchange.sheets.grids import write_csv
from fleet.exchange.sheets.layouts import (
    SHEET_PARTS,
    WEAPON_PARTS,
    Column,
    fleet_layout,
    roster_layout,
)
from fleet.exchange.sheets.own_traits import show_definition
from fleet.exchange.sheets.ship_rows import Parts, counted

MEDIA_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "txt": "text/plain; charset=utf-8",
    "zip": "application/zip",
}
READABLE = ("xlsx", "csv", "json")
"""The formats that can be imported again."""

_POINTS = Column("bill", "points", ("points",), show=int, hint="For information: never read.")


def download_name(name: str, extension: str) -> str:
    """Letters and digits of any script, and nothing that a shell, header or path would act on."""
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:60].strip("-") or "ready-room"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):
        stem += "-file"  # Windows keeps these names for devices.
    return f"{stem}.{extension}"


def json_file(data: Json) -> bytes:
    return (json.dumps(data, indent=1, ensure_ascii=False) + "\n").encode()


def _cell(column: Column, parts: Parts) -> Cell:
    values, field = parts.get(column.part, {}), column.field
    if (value := values.get(column.key)) is None:
        return ""
    if field and value == field.default:
        is_needed = field.required or field.applies(values)
        return column.show(value) if is_needed else ""
    return column.show(value)


def _sheet(form: str, title: str, columns: Sequence[Column], rows: Sequence[Parts]) -> bytes:
    columns = [c for c in columns if not c.rare or any(_cell(c, parts) for parts in rows)]
    headings: list[Cell] = [column.heading for column in columns]
    table = [headings, *([_cell(column, parts) for column in columns] for parts in rows)]
    if form == "csv":
        return write_csv(table)
    from fleet.exchange.sheets.workbooks import write_workbook

    guide: list[list[Cell]] = [["Heading", "What goes under it"]]
    guide += ([c.heading, c.hint] for c in columns if c.part not in WEAPON_PARTS[1:])
    return write_workbook({title: table, "Guide": guide}, [column.choices for column in columns])


def _fleet_rows(fleet: Fleet, appraisal: Appraisal) -> Iterator[Parts]:
    data = spread(GAMES[fleet.game], write_fleet(fleet))
    faction = data.get("faction", {})
    whole = {"file": data, "faction": faction, "doctrine": data.get("doctrine", {})}
    if not fleet.ships:
        yield whole
    for ship, bill in zip(data["ships"], appraisal.bills, strict=True):
        weapons = dict(zip(WEAPON_PARTS, ship["design"]["weapons"], strict=False))
        yield {
            **whole,
            **ship,
            **weapons,
            "stats": ship["design"]["stats"],
            "bill": {"points": bill.points},
            # Beside a quantity of one, a name such as “2x Gull” is only a name.
            **({"count": {"quantity": 1}} if counted(ship["design"]["name"]) else {}),
        }
        # Later rows repeat only the names.
        whole = {
            "file": {"game": fleet.game, "name": fleet.name},
            "faction": {"name": faction.get("name")},
        }


def _fleet_sheet(fleet: Fleet, appraisal: Appraisal, form: str, spare: set[str]) -> bytes:
    """It has the columns that the fleet uses, and those of the `spare` parts."""
    rules, rows = GAMES[fleet.game], list(_fleet_rows(fleet, appraisal))
    parts = {"design", "stats", WEAPON_PARTS[0], rules.seats[0].key, *spare}
    parts |= {part for row in rows for part in row if part not in SHEET_PARTS}
    columns = [
        column
        for column in fleet_layout(rules).columns
        if column.part in parts or _cell(column, rows[0]) != ""
    ]
    return _sheet(form, "Fleet", [*columns, _POINTS], rows)


def export_fleet(fleet: Fleet, appraisal: Appraisal, form: str) -> bytes:
    if form == "txt":
        return "\n".join([*_forum_post(fleet, appraisal), ""]).encode()
    if form == "json":
        data = write_fleet(fleet)
        bills = zip(data.pop("ships"), appraisal.bills, strict=True)
        ships = [{**ship, "points": bill.points} for ship, bill in bills]
        return json_file({**data, "points": appraisal.points, "ships": ships})
    as_csv = _fleet_sheet(fleet, appraisal, "csv", set())
    if len(as_csv) > MAX_BYTES:
        raise BadInput(
            "A sheet spells out an own trait wherever it is used, so this one would be too large "
            "to import. Export the fleet as JSON."
        )
    return as_csv if form == "csv" else _fleet_sheet(fleet, appraisal, form, set())


def export_roster(roster: Roster, form: str) -> bytes:
    data, rules = write_roster(roster), GAMES[roster.game]
    if form == "json":
        return json_file(data)
    data = spread(rules, data)
    rows = [{"file": data, rules.seats[0].key: pilot} for pilot in data["pilots"] or [{}]]
    return _sheet(form, "Roster", roster_layout(rules).columns, rows)


def fleet_template(rules: RuleSet, form: str) -> bytes:
    """A stock fleet to type over, with every column that a fleet can need."""
    fleet = replace(rules.stock.fleets[0], name="My fleet")
    appraisal = appraise(rules, fleet)
    if form == "json":
        return export_fleet(fleet, appraisal, form)
    spare = {*SHEET_PARTS, *WEAPON_PARTS[:2], *(seat.key for seat in rules.seats)}
    return _fleet_sheet(fleet, appraisal, form, spare)


def roster_template(rules: RuleSet, form: str) -> bytes:
    recruits = (
        Recruit(Pilot(name=name, skill=rank.key, stats=defaults(rules.crew_fields)))
        for name, rank in zip(rules.stock.callsigns, rules.ranks, strict=False)
    )
    return export_roster(Roster(rules.key, tuple(recruits)), form)


def _stats(fields: Sequence[Field], values: Json) -> Iterator[tuple[Field, str]]:
    """Each field in words, but for those that are nil or do not apply."""
    kinds = {field.only_when[0] for field in fields if field.only_when}
    for field in fields:
        if field.applies(values) and (values[field.key] or field.required):
            value = f"{show_field(values[field.key], field)}{field.unit}".replace(", ", "/")
            if field.kind == "flag":
                yield field, field.label
            else:
                # A kind needs no label: “Gun”, but “Power 3”.
                yield field, value if field.key in kinds else f"{field.label} {value}"


def describe_design(rules: RuleSet, design: Design) -> Iterator[str]:
    yield ", ".join(words for _, words in _stats(rules.ship_fields, design.stats))
    if design.traits:
        yield f"Traits: {show_names(design.traits, rules.ship_traits)}"
    if design.adjust:
        yield f"Price adjustment: {design.adjust:+}%"
    for weapon in design.weapons:
        traits = show_names(weapon.traits, rules.weapon_traits)
        stats = ", ".join(words for _, words in _stats(rules.weapon_fields, weapon.stats))
        yield f"{weapon.name}: {stats}" + (f" ({traits})" if traits else "")


def describe_abilities(rules: RuleSet, pilot: Pilot) -> str:
    stats = _stats(rules.crew_fields, pilot.stats)
    unusual = [words for field, words in stats if pilot.stats[field.key] != field.default]
    return ", ".join([*unusual, *(rules.traits[key].name for key in pilot.traits)])


def describe_crew(rules: RuleSet, ship: Ship) -> Iterator[str]:
    for seat in rules.seats:
        if pilot := ship.crew.get(seat.key):
            rank, more = rules.rank_of(pilot), describe_abilities(rules, pilot)
            more = f" ({more})" if more else ""
            yield f"{seat.name}: {pilot.name}, {rank.name} {'★' * rank.stars}{more}"


def _forum_post(fleet: Fleet, appraisal: Appraisal) -> Iterator[str]:
    rules, faction = GAMES[fleet.game], fleet.faction
    limit = "" if fleet.points_limit is None else f" of {fleet.points_limit}"
    yield fleet.name
    yield f"{rules.name}, {appraisal.points}{limit} points"
    if faction.name:
        traits = show_names(faction.traits, rules.faction_traits)
        yield f"Faction: {faction.name}" + (f" ({traits})" if traits else "")
    billed = zip(fleet.ships, appraisal.bills, strict=True)
    for design, group in groupby(billed, lambda pair: pair[0].design):
        ships, kind = list(group), f" ({design.ship_class})" if design.ship_class else ""
        yield f"\n{len(ships)} × {design.name}{kind}"
        yield from describe_design(rules, design)
        for ship, bill in ships:
            yield f"- {'; '.join(describe_crew(rules, ship)) or 'No crew'} [{bill.points} points]"
    if own := held(fleet):
        yield f"\n{OWN_TRAITS}"
        for each in own:
            yield f"- {each.name}: {rules.traits[each].text} {show_definition(write_own(each))}"
    if appraisal.problems:
        yield "\nNot legal:"
        yield from (f"- {problem}" for problem in appraisal.problems)
