"""The roster file: pilots with their status, as plain JSON values."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from battles.engine.core.errors import BadInput, Problem, quoted
from battles.engine.core.fields import find_option
from battles.engine.core.fleet import Pilot
from battles.engine.core.fleetfile import (
    ABILITIES_VERSION,
    MAX_BYTES,
    Reader,
    as_file,
    check_format,
    write_pilot,
)
from battles.engine.core.nodes import MAX_PROBLEMS, Json, problem_at
from battles.engine.core.own_traits.file import spread
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import find_game
from fleet.exchange.sheets.layouts import MAX_PILOTS, STATUSES
from fleet.exchange.sheets.reading import refuse

FORMAT = "readyroom.roster"
VERSION = 1


@dataclass(frozen=True)
class Recruit:
    pilot: Pilot
    status: str = "active"


@dataclass(frozen=True)
class Roster:
    game: str
    recruits: tuple[Recruit, ...]


def read_recruit(rules: RuleSet, data: object) -> Recruit:
    if not isinstance(data, Mapping):
        raise BadInput(f"expected an object, not {quoted(data)}.")
    pilot = Reader(rules).pilot({key: data[key] for key in data if key != "status"})
    return Recruit(pilot, find_option(data.get("status") or "active", STATUSES, "status"))


def write_recruit(recruit: Recruit) -> Json:
    return {**write_pilot(recruit.pilot), "status": recruit.status}


def read_roster(data: object) -> Roster:
    data = check_format(data, FORMAT, ABILITIES_VERSION)
    rules = find_game(data.get("game"))
    pilots = spread(rules, data).get("pilots")
    if not isinstance(pilots, list):
        raise BadInput(problem_at("pilots", f"expected a list, not {quoted(pilots)}."))
    if len(pilots) > MAX_PILOTS:
        raise BadInput(f"{len(pilots):,} pilots are too many; the limit is {MAX_PILOTS:,}.")
    recruits, problems = [], list[Problem]()
    for place, pilot in enumerate(pilots):
        try:
            recruits.append(read_recruit(rules, pilot))
        except BadInput as error:
            problems += (
                problem_at(f"pilots[{place}].{each.field}".rstrip("."), each.cause)
                for each in error.details
            )
        if len(problems) > MAX_PROBLEMS:
            break
    refuse(problems)
    return Roster(rules.key, tuple(recruits))


def write_roster(roster: Roster) -> Json:
    pilots = [write_recruit(recruit) for recruit in roster.recruits]
    return as_file({"format": FORMAT, "version": VERSION, "game": roster.game, "pilots": pilots})


def in_parts(roster: Roster) -> list[Roster]:
    """Split a roster so that each part, in any format, is within the limits of an import."""
    parts: list[list[Recruit]] = [[]]
    size = 0
    for recruit in roster.recruits:
        # A file's indents and separators take less than the compact text does.
        weight = 2 * len(json.dumps(write_recruit(recruit), ensure_ascii=False).encode())
        if len(parts[-1]) == MAX_PILOTS or size + weight > MAX_BYTES:
            parts.append([])
            size = 0
        parts[-1].append(recruit)
        size += weight
    return [Roster(roster.game, tuple(part)) for part in parts]
