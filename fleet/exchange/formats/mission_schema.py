"""The JSON Schema of the mission file. A file that fits it can be stored, if only as a draft."""

from battles.engine.core.fleet import MAX_POINTS, MAX_SHIPS, SIDES
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.file import FORMAT, FURTHEST, VERSION
from battles.engine.core.nodes import Json
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from fleet.exchange.formats.schema import own_traits_schema, schema_parts
from fleet.exchange.formats.shapes import NAME, TEXT, list_of, object_of, prose

_FLAG = {"type": "boolean"}
_MEASUREMENT = {"type": "number", "minimum": -FURTHEST, "maximum": FURTHEST}
_CIRCLE = {"x": _MEASUREMENT, "y": _MEASUREMENT, "radius": _MEASUREMENT}


def _whole(low: int, high: int, description: str) -> Json:
    return {"type": "integer", "minimum": low, "maximum": high, "description": description}


def _word(*words: str) -> Json:
    return {"type": "string", "enum": list(words)}


def _key(description: str) -> Json:
    return TEXT | {"description": description}


_START = _CIRCLE | {"heading": _whole(-360, 360, "Degrees anticlockwise from east.")}
_ZONE = object_of({"key": NAME, "name": TEXT, **_CIRCLE}, "key", *_CIRCLE)
_FORCE = object_of(
    {
        "name": TEXT,
        "briefing": prose(m.MAX_BRIEFING),
        "share": _whole(m.LEAST_SHARE, m.MOST_SHARE, "Its percentage of the points."),
        "start": object_of(_START, *_CIRCLE),
    }
)
_WAVE = object_of(
    {
        "side": _word(*SIDES),
        "round": _whole(2, m.MAX_ROUNDS, "It arrives as this round begins."),
        "percent": _whole(1, m.MOST_HELD_BACK, "This share of the fleet's ships is held back."),
        **_START,
    },
    *("side", "round", "percent", *_CIRCLE),
)
_OBJECTIVE = object_of(
    {
        "side": _word(*SIDES, m.BOTH),
        "kind": _word(*m.OBJECTIVE_KINDS),
        "points": _whole(0, m.MAX_VICTORY_POINTS, "Victory points for each scoring."),
        "name": TEXT,
        "zone": _key("The key of a zone."),
        "home": _key("The key of the zone to which the cargo is brought."),
        "edge": _word(*(edge.key for edge in m.EDGES)),
        "ship": _key(f"The key of one of `ships`, or `{m.FLAGSHIP}`."),
        "round": _whole(0, m.MAX_ROUNDS, "It scores from this round, or for surviving it."),
        "decisive": _FLAG,
        "count": _whole(1, MAX_SHIPS, "Scoring a decisive objective so often wins the battle."),
    },
    *("side", "kind"),
)


def _group(rules: RuleSet, prefix: str) -> Json:
    properties = {
        "key": NAME,
        "name": TEXT,
        "side": _word(*SIDES),
        "count": _whole(1, m.MAX_OWN_SHIPS, "How many there are."),
        "round": _whole(1, m.MAX_ROUNDS, "They arrive as this round begins."),
        "anchored": _FLAG,
        **_START,
        "design": {"$ref": f"{prefix}Design"},
        **{seat.key: {"$ref": f"{prefix}Pilot"} for seat in rules.seats},
    }
    return object_of(properties, "key", "side", "design", *_CIRCLE)


def _mission(rules: RuleSet, ref_prefix: str) -> Json:
    kit = rules.mission_kit
    tables, kinds = (kit.tables, kit.terrain) if kit else ((), ())
    kind = NAME | {"examples": [kind.key for kind in kinds]}
    properties = {
        "format": {"type": "string", "const": FORMAT},
        "version": {"type": "integer", "minimum": 1, "maximum": VERSION},
        "game": {"type": "string", "const": rules.key},
        "name": NAME,
        "summary": prose(m.MAX_SUMMARY),
        "table": TEXT | {"examples": [table.key for table in tables]},
        "rounds": _whole(1, m.MAX_ROUNDS, "The battle ends after this round."),
        "points": _whole(1, MAX_POINTS, "It was written for fleets of this size."),
        "attrition": _whole(0, m.MAX_VICTORY_POINTS, "Victory points for a whole enemy fleet."),
        "a": _FORCE,
        "b": _FORCE,
        "zones": list_of(_ZONE, m.MAX_ZONES),
        "terrain": list_of(object_of({"kind": kind, **_CIRCLE}, "kind", *_CIRCLE), m.MAX_TERRAIN),
        "objectives": list_of(_OBJECTIVE, m.MAX_OBJECTIVES),
        "waves": list_of(_WAVE, m.MAX_WAVES),
        "ships": list_of(_group(rules, ref_prefix + rules.key.capitalize()), m.MAX_GROUPS),
        "own_traits": own_traits_schema(ref_prefix, rules.key),
        "$schema": {"description": "For editors. It is never read."},
    }
    return object_of(properties, "format", "version", "game", "name")


def mission_parts(ref_prefix: str) -> dict[str, Json]:
    """`MissionFile`, and each game's `…Mission`. They refer to the fleet file's parts."""
    games = {f"{key.capitalize()}Mission": _mission(GAMES[key], ref_prefix) for key in GAMES}
    return {"MissionFile": {"oneOf": [{"$ref": ref_prefix + name} for name in games]}, **games}


def mission_schema() -> Json:
    """The published document, which stands on its own."""
    of_ships = ("Design", "Pilot", "OwnTrait")
    parts = {
        name: part for name, part in schema_parts("#/$defs/").items() if name.endswith(of_ships)
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Ready Room mission file",
        "$ref": "#/$defs/MissionFile",
        "$defs": mission_parts("#/$defs/") | parts,
    }
