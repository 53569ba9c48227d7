"""The fleet file: plain JSON values to snapshots and back, led by a game's declarations."""

import json
import re
from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import asdict

from battles.engine.core.errors import BadInput, Problem, naming, quoted
from battles.engine.core.fields import Field, Value, find_option, whole_number
from battles.engine.core.fleet import (
    DOCTRINE_FIELDS,
    LEAST_ADJUST,
    MAX_LORE,
    MAX_POINTS,
    MAX_SHIPS,
    MAX_WEAPONS,
    MOST_ADJUST,
    NO_FACTION,
    Design,
    Doctrine,
    Faction,
    Fleet,
    Pilot,
    Ship,
    Weapon,
)
from battles.engine.core.names import clean_patterns
from battles.engine.core.nodes import Json as Json
from battles.engine.core.nodes import Node, T, given, read_object
from battles.engine.core.nodes import clean_text as clean_text
from battles.engine.core.own_traits.file import (
    define,
    gathered,
    has_abilities,
    read_refs,
    write_refs,
)
from battles.engine.core.own_traits.holding import own_aboard
from battles.engine.core.ruleset import RuleSet

FORMAT = "readyroom.fleet"
VERSION = 1
OWN_TRAITS_VERSION = 2
"""A file that defines own traits has at least this version."""
ABILITIES_VERSION = 3
"""A file with an ability, name patterns or an adjusted price has this version, the newest."""
MAX_BYTES = 1024 * 1024
TEXT_PATTERN = "^[^\x00-\x1f\x7f-\x9f]*$"
LINES_PATTERN = "^[^\x00-\x08\x0b-\x1f\x7f-\x9f]*$"
"""Schemas say with this pattern what `clean_text` allows.

It bars every control character but tabs and new lines.
"""


def clean_colours(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or len(value) not in (0, 2):
        raise BadInput('expected two colours, such as ["#1d4e89", "#f2c14e"].')
    for colour in value:
        if not isinstance(colour, str) or not re.fullmatch("#[0-9a-fA-F]{6}", colour):
            raise BadInput(f"{quoted(colour)} is not a colour such as #1d4e89.")
    return tuple(colour.lower() for colour in value)


def clean_adjust(value: object) -> int:
    return whole_number(value, LEAST_ADJUST, MOST_ADJUST)


class Reader:
    """Reads one game's things from plain JSON values. `BadInput` lists every fault found."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules

    def fleet(self, data: object, most_ships: int = MAX_SHIPS) -> Fleet:
        return self._read(data, lambda node: self._fleet(node, most_ships))

    def faction(self, data: object) -> Faction:
        return self._read(data, self._faction)

    def design(self, data: object) -> Design:
        return self._read(data, self._design)

    def pilot(self, data: object) -> Pilot:
        return self._read(data, self._pilot)

    def _read(self, data: object, build: Callable[[Node], T], path: str = "") -> T:
        """Whatever is read may have `own_traits` beside its other fields."""

        def whole(node: Node) -> T:
            define(self.rules, node)
            return build(node)

        return read_object(data, whole, path)

    def _fleet(self, node: Node, most_ships: int) -> Fleet:
        node.known |= {"format", "version", "game", "$schema"}
        require_version_for_own_traits(node)
        node.read("ships", lambda ships: ships, None, required=True)
        return Fleet(
            game=self.rules.key,
            name=node.name(),
            faction=node.child("faction", self._faction) if node.has("faction") else NO_FACTION,
            points_limit=node.read("points_limit", lambda n: whole_number(n, 0, MAX_POINTS), None),
            doctrine=node.child("doctrine", _doctrine) if node.has("doctrine") else Doctrine(),
            ships=node.children("ships", most_ships, self._ship),
        )

    def _faction(self, node: Node) -> Faction:
        return Faction(
            name=node.name(),
            traits=read_refs(self.rules, node, "faction"),
            lore=node.read("lore", lambda text: clean_text(text, MAX_LORE, lines=True), ""),
            colours=node.read("colours", clean_colours, ()),
            emblem=node.read("emblem", clean_text, ""),
            pilot_names=node.read("pilot_names", clean_patterns, ()),
            ship_names=node.read("ship_names", clean_patterns, ()),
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
            traits=read_refs(self.rules, node, "ship"),
            weapons=node.children("weapons", MAX_WEAPONS, self._weapon),
            silhouette=node.read("silhouette", clean_text, ""),
            adjust=node.read("adjust", clean_adjust, 0),
        )

    def _weapon(self, node: Node) -> Weapon:
        return Weapon(
            name=node.name(),
            stats=node.values(self.rules.weapon_fields),
            traits=read_refs(self.rules, node, "weapon"),
            id=node.read("id", clean_text, ""),
        )

    def _pilot(self, node: Node) -> Pilot:
        rules = self.rules
        return Pilot(
            name=node.name(),
            skill=node.read(
                "skill", lambda word: find_option(word, rules.ranks, "skill"), "", required=True
            ),
            stats=node.values(rules.crew_fields),
            traits=read_refs(rules, node, "talent"),
        )


def require_version_for_own_traits(node: Node) -> None:
    version = node.data.get("version")
    if version in (VERSION, OWN_TRAITS_VERSION) and any(o.ability for o in node.defined.values()):
        node.fault("own_traits", f"a file that has an ability must be version {ABILITIES_VERSION}.")
    elif node.defined and version == VERSION:
        node.fault("own_traits", f"a file that has them must be version {OWN_TRAITS_VERSION}.")


def _doctrine(node: Node) -> Doctrine:
    return Doctrine(**{key: str(value) for key, value in node.values(DOCTRINE_FIELDS).items()})


def read_doctrine(data: object) -> Doctrine:
    return read_object(data, _doctrine, "doctrine")


def read_values(data: object, fields: Iterable[Field], path: str) -> dict[str, Value]:
    """Read an object of declared fields, such as a scenario's options."""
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
        raise BadInput(
            Problem(
                f"expected “{wanted}”, but found {found}.",
                "format",
                "This is the wrong kind of file",
            )
        )
    if "version" not in data:
        raise BadInput("the file does not say which version it is.", field="version")
    with naming("version"):
        version = whole_number(data["version"], 1, 10**9)
    if version > newest:
        raise BadInput(
            f"this file is version {version}, and this release reads up to {newest}. "
            "Upgrade Ready Room to open it.",
            field="version",
        )
    return data


def game_of(data: object) -> str:
    """Check that this is a fleet file that we can read, and name its game."""
    if not isinstance(game := check_format(data, FORMAT, ABILITIES_VERSION).get("game"), str):
        raise BadInput("The file does not say which game this fleet is for.")
    return game


def _plain(stats: Mapping[str, Value]) -> Json:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in stats.items()}


def write_faction(faction: Faction) -> Json:
    looks = given(lore=faction.lore, colours=list(faction.colours), emblem=faction.emblem)
    names = given(pilot_names=list(faction.pilot_names), ship_names=list(faction.ship_names))
    return {"name": faction.name, "traits": write_refs(faction.traits), **looks, **names}


def write_weapon(weapon: Weapon, *, ids: bool = False) -> Json:
    written = {"name": weapon.name, **_plain(weapon.stats), "traits": write_refs(weapon.traits)}
    return written | given(id=weapon.id) if ids else written


def write_design(design: Design, *, ids: bool = False) -> Json:
    """A design that will be edited again needs its `ids`. A fleet file or a report does not."""
    return {
        "name": design.name,
        "class": design.ship_class,
        "stats": _plain(design.stats),
        "traits": write_refs(design.traits),
        "weapons": [write_weapon(weapon, ids=ids) for weapon in design.weapons],
        **given(silhouette=design.silhouette, adjust=design.adjust),
    }


def write_pilot(pilot: Pilot) -> Json:
    talents = given(traits=write_refs(pilot.traits))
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
    data["ships"] = [write_ship(ship) for ship in fleet.ships]
    refs = (*fleet.faction.traits, *(o for s in fleet.ships for o in own_aboard(s, NO_FACTION)))
    is_plain = all(isinstance(ref, str) for ref in refs) and not needs_newest(data)
    return data if is_plain else as_file(data)


def needs_newest(file: Json) -> bool:
    """Tell whether a gathered file has anything that came with version 3."""
    has_patterns = not {"pilot_names", "ship_names"}.isdisjoint(file.get("faction", ()))
    # An army list has the adjustment beside a ship's design, and a fleet has it inside.
    is_adjusted = any("adjust" in s or "adjust" in s["design"] for s in file.get("ships", ()))
    return has_patterns or is_adjusted or ("own_traits" in file and has_abilities(file))


def as_file(data: Json) -> Json:
    """Gather any own traits at the file's end, and raise its version if there are some."""
    file = gathered(data)
    if needs_newest(file):
        return file | {"version": ABILITIES_VERSION}
    return file | {"version": OWN_TRAITS_VERSION} if "own_traits" in file else file


def fleet_json(fleet: Fleet) -> str:
    """The text of a fleet file. Equal fleets, once read, give equal text."""
    return json.dumps(write_fleet(fleet), indent=1, ensure_ascii=False) + "\n"
