"""Each game's rogues: ships that a search once found too cheap, as one fleet file a line."""

from pathlib import Path

import msgspec

from battles.engine.analysis.upgrades import Build
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Fleet
from battles.engine.core.fleetfile import Reader, write_fleet
from battles.engine.core.ruleset import RuleSet

FOLDER = Path(__file__).parent / "rogues"


def _path(rules: RuleSet) -> Path:
    return FOLDER / f"{rules.key}.jsonl"


def load(rules: RuleSet) -> list[Build]:
    """The rogues that today's rules allow."""
    path = _path(rules)
    builds: list[Build] = []
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else (), 1):
        try:
            fleet = Reader(rules).fleet(msgspec.json.decode(line))
        except (msgspec.DecodeError, BadInput) as error:
            raise BadInput(f"{path}, line {number}: not a fleet ({error}).") from None
        builds += (Build(ship, fleet.faction) for ship in fleet.ships)
    return [build for build in builds if build.legal(rules)]


def add(rules: RuleSet, champion: Fleet) -> Path:
    """Keep the ship that a champion's fleet is made of."""
    rogue = Fleet(game=rules.key, name="Rogue", faction=champion.faction, ships=champion.ships[:1])
    with _path(rules).open("ab") as file:
        file.write(msgspec.json.encode(write_fleet(rogue)) + b"\n")
    return _path(rules)
