"""Fought pairings kept in a file, one JSON line each, so that a formula can be refitted."""

from pathlib import Path
from typing import Any

import msgspec

from battles.engine.analysis.fit import Sample
from battles.engine.analysis.scores import Score
from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import Reader, write_fleet
from battles.engine.core.legality import appraise
from battles.engine.core.ruleset import RuleSet


class _Line(msgspec.Struct):
    fleet: dict[str, Any]
    rival: dict[str, Any]
    score: Score


def save(path: Path, sample: Sample) -> None:
    line = _Line(write_fleet(sample.fleet), write_fleet(sample.rival), sample.score)
    with path.open("ab") as file:
        file.write(msgspec.json.encode(line) + b"\n")


def load(path: Path, rules: RuleSet) -> list[Sample | None]:
    """Each saved pairing, or None for one that today's rules would not allow."""
    if not path.exists():
        return []
    samples = []
    for number, text in enumerate(path.read_bytes().splitlines(), 1):
        try:
            line = msgspec.json.decode(text, type=_Line)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise BadInput(f"{path}, line {number}: not a saved pairing ({error}).") from None
        if line.fleet.get("game") != rules.key:
            raise BadInput(f"{path}, line {number}: this pairing is not of {rules.name}.")
        samples.append(_sample(line, rules))
    return samples


def _sample(line: _Line, rules: RuleSet) -> Sample | None:
    try:
        fleet, rival = Reader(rules).fleet(line.fleet), Reader(rules).fleet(line.rival)
    except BadInput:
        return None
    legal = appraise(rules, fleet).legal and appraise(rules, rival).legal
    return Sample(fleet, rival, line.score) if legal else None
