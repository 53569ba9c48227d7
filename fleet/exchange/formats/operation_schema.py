"""The JSON Schema of the operation file. A file that fits it can be stored, if only as a draft."""

from battles.engine.core.fleet import SIDES
from battles.engine.core.nodes import Json
from battles.engine.registry import GAMES
from fleet.campaigns.formats.operation.plan import parts
from fleet.campaigns.formats.operation.plan.file import FORMAT, VERSION
from fleet.campaigns.season.boons import FLEET_BOONS
from fleet.exchange.formats.mission_schema import mission_parts
from fleet.exchange.formats.schema import fleet_schema
from fleet.exchange.formats.shapes import NAME, TEXT, list_of, object_of, prose

_DEFS = "#/$defs/"
_PROSE = prose(parts.MAX_TEXT)
_STRENGTH = {"type": "integer", "minimum": parts.LEAST_STRENGTH, "maximum": parts.MOST_STRENGTH}
_SCENE = {
    "key": {"type": "string", "pattern": f"^{parts.KEY.pattern}$"},
    "title": NAME,
    "text": _PROSE,
}
_SEQUEL = object_of(
    {
        "next": TEXT | {"description": "The key of a chapter or an ending."},
        "text": _PROSE,
        "requisition": {
            "type": "integer",
            "minimum": 0,
            "maximum": parts.MOST_REQUISITION,
            "description": "A reward, in percent of the points that the fleet entered with.",
        },
        "boon": {"enum": list(FLEET_BOONS)},
    }
)
_ENDING = object_of(_SCENE | {"victory": {"type": "boolean"}}, "key", "title")


def _chapter(game: str) -> Json:
    prefix = _DEFS + game.capitalize()
    built_in = NAME | {"examples": [scenario.key for scenario in GAMES[game].scenarios]}
    enemy = {
        "name": NAME,
        "fleet": {"$ref": f"{prefix}Fleet"},
        "strength": _STRENGTH | {"description": "In percent of what makes an even battle."},
    }
    battle = {
        "mission": {"oneOf": [built_in, {"$ref": f"{prefix}Mission"}]},
        "side": {"enum": list(SIDES), "description": "The side that the player flies."},
        "enemy": object_of(enemy, "name", "fleet"),
    }
    sequels = {verdict: {"$ref": f"{_DEFS}Sequel"} for verdict in parts.OUTCOMES}
    return object_of(_SCENE | battle | sequels, "key", "title", "mission", "enemy")


def _operation(game: str) -> Json:
    properties = {
        "format": {"const": FORMAT},
        "version": {"type": "integer", "minimum": 1, "maximum": VERSION},
        "game": {"const": game},
        "name": NAME,
        "text": _PROSE | {"description": "The prologue."},
        "difficulty": _STRENGTH | {"description": "A percentage of every enemy's strength."},
        "chapters": list_of(_chapter(game), parts.MAX_CHAPTERS),
        "endings": list_of(_ENDING, parts.MAX_ENDINGS),
        "$schema": {"description": "For editors. It is never read."},
    }
    return object_of(properties, "format", "version", "game", "name")


def operation_schema() -> Json:
    """The published document, which stands on its own."""
    games = {f"{game.capitalize()}Operation": _operation(game) for game in GAMES}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Ready Room operation file",
        "oneOf": [{"$ref": _DEFS + name} for name in games],
        "$defs": games | {"Sequel": _SEQUEL} | mission_parts(_DEFS) | fleet_schema()["$defs"],
    }
