"""Fought pairings kept in a file, one JSON line each, so that a formula can be refitted."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import msgspec

from battles.engine.analysis.fit import Sample
from battles.engine.analysis.scores import Score
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Fleet
from battles.engine.core.fleetfile import Reader, write_fleet
from battles.engine.core.legality import appraise
from battles.engine.core.ruleset import RuleSet


class _Line(msgspec.Struct):
    fleet: msgspec.Raw
    rival: msgspec.Raw
    score: Score


def save(path: Path, sample: Sample) -> None:
    fleets = {"fleet": write_fleet(sample.fleet), "rival": write_fleet(sample.rival)}
    with path.open("ab") as file:
        file.write(msgspec.json.encode({**fleets, "score": sample.score}) + b"\n")


def load(path: Path, rules: RuleSet) -> list[Sample | None]:
    """Read each saved pairing, or None for one that today's rules would not allow."""
    if not path.exists():
        return []
    read = cache(partial(_legal_fleet, rules))
    samples = []
    for number, text in enumerate(path.read_bytes().splitlines(), 1):
        try:
            line = msgspec.json.decode(text, type=_Line)
            fleet, rival = read(bytes(line.fleet)), read(bytes(line.rival))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise BadInput(f"{path}, line {number}: not a saved pairing ({error}).") from None
        except BadInput as error:
            raise BadInput(f"{path}, line {number}: {error}") from None
        samples.append(Sample(fleet, rival, line.score) if fleet and rival else None)
    return samples


def _legal_fleet(rules: RuleSet, text: bytes) -> Fleet | None:
    file = msgspec.json.decode(text, type=dict[str, Any])
    if file.get("game") != rules.key:
        raise BadInput(f"this pairing is not of {rules.name}.")
    try:
        fleet = Reader(rules).fleet(file)
    except BadInput:
        return None
    return fleet if appraise(rules, fleet, itemised=False).legal else None
