"""The fleet file: plain JSON values to snapshots and back, led by a game's declarations."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict

from battles.engine.core.declarations import Trait
from battles.engine.core.errors import BadInput, Problem, did_you_mean, naming, quoted
from battles.engine.core.fields import Field, Value, find_option, find_options, whole_number
from battles.engine.core.fleet import (
    DOCTRINE_FIELDS,
    MAX_LORE,
    MAX_NAME,
    MAX_POINTS,
    MAX_SHIPS,
    MAX_WEAPONS,
    NO_FACTION,
    Design,
    Doctrine,
    Faction,
    Fleet,
    Pilot,
    Ship,
    Weapon,
)
from battles.engine.core.ruleset import RuleSet

FORMAT = "readyroom.fleet"
VERSION = 1
MAX_BYTES = 1024 * 1024
MAX_PROBLEMS = 20
TEXT_PATTERN = "^[^\x00-\x1f\x7f-\x9f]*$"
LINES_PATTERN = "^[^\x00-\x08\x0b-\x1f\x7f-\x9f]*$"
"""What `clean_text` allows, for schemas: no control characters, but for tabs and new lines."""

T = TypeVar("T")
Json = dict[str, Any]


def clean_text(value: object, most: int = MAX_NAME, *, lines: bool = False) -> str:
    if not isinstance(value, str):
        raise BadInput(f"expected text, not {quoted(value)}.")
    text = value.strip().replace("\r\n", "\n")
    if len(text) > most:
        raise BadInput(f"{len(text)} characters is too long; the limit is {most}.")
    for char in text:
        unprintable = unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff"
        if unprintable and not (lines and char in "\n\t"):
            raise BadInput(f"the character U+{ord(char):04X} is not allowed.")
    return text


def clean_name(value: object) -> str:
    if not (name := clean_text(value)):
        raise BadInput("a name cannot be blank.")
    return name


def clean_colours(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or len(value) not in (0, 2):
        raise BadInput('expected two colours, such as ["#1d4e89", "#f2c14e"].')
    for colour in value:
        if not isinstance(colour, str) or not re.fullmatch("#[0-9a-fA-F]{6}", colour):
            raise BadInput(f"{quoted(colour)} is not a colour such as #1d4e89.")
    return tuple(colour.lower() for colour in value)


class Node:
    """One JSON object being read. Faults are gathered, each under its path."""

    def __init__(self, data: object, path: str, problems: list[Problem]) -> None:
        self.path, self.problems = path, problems
        self.sound = isinstance(data, Mapping)
        self.data: Mapping[str, object] = data if isinstance(data, Mapping) else {}
        # Points are never read from a file, but a file may carry them.
        self.known = {"points"}
        if not self.sound:
            cause = "is missing." if data is None else f"expected an object, not {quoted(data)}."
            problems.append(Problem(cause, path, path) if path else Problem(f"The file: {cause}"))

    def _at(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key

    def _fault(self, key: str, cause: str) -> None:
        # Whoever wrote the file knows its parts by their paths.
        self.problems.append(Problem(cause, self._at(key), self._at(key)))

    def read(self, key: str, clean: Callable[[object], T], default: T, required: bool = False) -> T:
        self.known.add(key)
        value = self.data.get(key)
        if value is None:
            if required and self.sound:
                self._fault(key, "is missing.")
            return default
        try:
            return clean(value)
        except BadInput as error:
            self._fault(key, str(error))
            return default

    def name(self) -> str:
        return self.read("name", clean_name, "", required=True)

    def traits(self, known: Iterable[Trait], what: str) -> tuple[str, ...]:
        return self.read("traits", lambda words: find_options(words, known, what), ())

    def values(self, fields: Iterable[Field]) -> dict[str, Value]:
        return {f.key: self.read(f.key, f.clean, f.default, f.required) for f in fields}

    def has(self, key: str) -> bool:
        self.known.add(key)
        return self.data.get(key) is not None

    def child(self, key: str, build: Callable[["Node"], T]) -> T:
        self.known.add(key)
        problems = self.problems if self.sound else []
        return Node(self.data.get(key), self._at(key), problems).build(build)

    def children(self, key: str, most: int, build: Callable[["Node"], T]) -> tuple[T, ...]:
        def clean(items: object) -> Sequence[object]:
            if not isinstance(items, list | tuple):
                raise BadInput(f"expected a list, not {quoted(items)}.")
            if len(items) > most:
                raise BadInput(f"{len(items)} {key} are too many; the limit is {most}.")
            return items

        items: Sequence[object] = self.read(key, clean, [])
        return tuple(
            Node(item, f"{self._at(key)}[{index}]", self.problems).build(build)
            for index, item in enumerate(items)
        )

    def build(self, build: Callable[["Node"], T]) -> T:
        built = build(self)
        for key in self.data:
            if key not in self.known and len(self.problems) <= MAX_PROBLEMS:
                hint = did_you_mean(key, self.known)
                cause = f"{'unknown' if self.path else 'Unknown'} field {quoted(key)}.{hint}"
                self.problems.append(Problem(cause, self.path, self.path))
        return built


def read_object(data: object, build: Callable[[Node], T], path: str = "") -> T:
    problems: list[Problem] = []
    built = Node(data, path, problems).build(build)
    if len(problems) > MAX_PROBLEMS:
        raise BadInput(*problems[:MAX_PROBLEMS], "There are more problems after these.")
    if problems:
        raise BadInput(*problems)
    return built


class Reader:
    """Reads one game's things from plain JSON values. `BadInput` lists every fault found."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules

    def fleet(self, data: object) -> Fleet:
        return read_object(data, self._fleet)

    def faction(self, data: object) -> Faction:
        return read_object(data, self._faction)

    def design(self, data: object) -> Design:
        return read_object(data, self._design)

    def pilot(self, data: object) -> Pilot:
        return read_object(data, self._pilot)

    def _fleet(self, node: Node) -> Fleet:
        node.known |= {"format", "version", "game", "$schema"}
        node.read("ships", lambda ships: ships, None, required=True)
        return Fleet(
            game=self.rules.key,
            name=node.name(),
            faction=node.child("faction", self._faction) if node.has("faction") else NO_FACTION,
            points_limit=node.read("points_limit", lambda n: whole_number(n, 0, MAX_POINTS), None),
            doctrine=node.child("doctrine", _doctrine) if node.has("doctrine") else Doctrine(),
            ships=node.children("ships", MAX_SHIPS, self._ship),
        )

    def _faction(self, node: Node) -> Faction:
        return Faction(
            name=node.name(),
            traits=node.traits(self.rules.faction_traits, "faction trait"),
            lore=node.read("lore", lambda text: clean_text(text, MAX_LORE, lines=True), ""),
            colours=node.read("colours", clean_colours, ()),
            emblem=node.read("emblem", clean_text, ""),
        )

    def _ship(self, node: Node) -> Ship:
        return Ship(
            design=node.child("design", self._design),
            crew={
                s.key: node.child(s.key, self._pilot) for s in self.rules.seats if node.has(s.key)
            },
        )

    def _design(self, node: Node) -> Design:
        return Design(
            name=node.name(),
            ship_class=node.read("class", clean_text, ""),
            stats=node.child("stats", lambda stats: stats.values(self.rules.ship_fields)),
            traits=node.traits(self.rules.ship_traits, "ship trait"),
            weapons=node.children("weapons", MAX_WEAPONS, self._weapon),
            silhouette=node.read("silhouette", clean_text, ""),
        )

    def _weapon(self, node: Node) -> Weapon:
        return Weapon(
            name=node.name(),
            stats=node.values(self.rules.weapon_fields),
            traits=node.traits(self.rules.weapon_traits, "weapon trait"),
        )

    def _pilot(self, node: Node) -> Pilot:
        rules = self.rules
        return Pilot(
            name=node.name(),
            skill=node.read(
                "skill", lambda word: find_option(word, rules.ranks, "skill"), "", required=True
            ),
            stats=node.values(rules.crew_fields),
            traits=node.traits(rules.talents, "talent"),
        )


def _doctrine(node: Node) -> Doctrine:
    return Doctrine(**{key: str(value) for key, value in node.values(DOCTRINE_FIELDS).items()})


def read_doctrine(data: object) -> Doctrine:
    return read_object(data, _doctrine, "doctrine")


def read_values(data: object, fields: Iterable[Field], path: str) -> dict[str, Value]:
    """An object of declared fields, such as a scenario's options."""
    by_path = {f"{path}.{field.key}": field for field in fields}
    try:
        return read_object(data, lambda node: node.values(by_path.values()), path)
    except BadInput as error:
        labels = {at: field.label for at, field in by_path.items()}
        raise BadInput(
            *(Problem(p.cause, p.field, labels.get(p.field, "")) for p in error.details)
        ) from None


def check_format(data: object, wanted: str, newest: int) -> Json:
    """Check the `format` and `version` with which each of our files begins."""
    if not isinstance(data, dict):
        raise BadInput("The file: expected a JSON object.")
    if data.get("format") != wanted:
        found = quoted(data["format"]) if "format" in data else "nothing"
        raise BadInput(f"format: expected “{wanted}”, but found {found}.")
    if "version" not in data:
        raise BadInput("version: is missing.")
    with naming("version"):
        version = whole_number(data["version"], 1, 10**9)
    if version > newest:
        raise BadInput(
            f"version: this file is version {version}, and this release reads up to {newest}. "
            "Upgrade Ready Room to open it."
        )
    return data


def game_of(data: object) -> str:
    """Check that this is a fleet file that we can read, and name its game."""
    if not isinstance(game := check_format(data, FORMAT, VERSION).get("game"), str):
        raise BadInput("game: is missing; name the game that this fleet is for.")
    return game


def _plain(stats: Mapping[str, Value]) -> Json:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in stats.items()}


def given(**fields: object) -> Json:
    return {key: value for key, value in fields.items() if value}


def write_faction(faction: Faction) -> Json:
    looks = given(lore=faction.lore, colours=list(faction.colours), emblem=faction.emblem)
    return {"name": faction.name, "traits": list(faction.traits), **looks}


def write_weapon(weapon: Weapon) -> Json:
    return {"name": weapon.name, **_plain(weapon.stats), "traits": list(weapon.traits)}


def write_design(design: Design) -> Json:
    return {
        "name": design.name,
        "class": design.ship_class,
        "stats": _plain(design.stats),
        "traits": list(design.traits),
        "weapons": [write_weapon(weapon) for weapon in design.weapons],
        **given(silhouette=design.silhouette),
    }


def write_pilot(pilot: Pilot) -> Json:
    talents = given(traits=list(pilot.traits))
    return {"name": pilot.name, "skill": pilot.skill, **_plain(pilot.stats), **talents}


def write_ship(ship: Ship) -> Json:
    crew = {seat: write_pilot(pilot) for seat, pilot in ship.crew.items()}
    return {"design": write_design(ship.design), **crew}


def write_fleet(fleet: Fleet) -> Json:
    data: Json = {"format": FORMAT, "version": VERSION, "game": fleet.game, "name": fleet.name}
    if fleet.faction != NO_FACTION:
        data["faction"] = write_faction(fleet.faction)
    if fleet.points_limit is not None:
        data["points_limit"] = fleet.points_limit
    if fleet.doctrine != Doctrine():
        data["doctrine"] = asdict(fleet.doctrine)
    return {**data, "ships": [write_ship(ship) for ship in fleet.ships]}


def fleet_json(fleet: Fleet) -> str:
    """The text of a fleet file. Equal fleets, once read, give equal text."""
    return json.dumps(write_fleet(fleet), indent=1, ensure_ascii=False) + "\n"
