"""The JSON Schema of the army list file, and of the parts of it that the API takes."""

from battles.engine.core.army_lists.file import FORMAT, NEWEST_VERSION
from battles.engine.core.army_lists.lists import MAX_ACES, MAX_ARMOURY, MAX_LISTED, MAX_STORY
from battles.engine.core.fleet import MAX_POINTS, MAX_SHIPS, MAX_WEAPONS
from battles.engine.core.nodes import Json
from battles.engine.registry import GAMES
from fleet.exchange.formats.schema import IDENTITY, own_traits_schema
from fleet.exchange.formats.shapes import list_of, object_of, prose

_STORY = prose(MAX_STORY)


def _count(low: int, high: int) -> Json:
    return {"type": ["integer", "null"], "minimum": low, "maximum": high}


def list_parts(parts: dict[str, Json], game: str, design: Json, ship: Json) -> tuple[Json, ...]:
    """Ships, aces and armoury, made from the `parts` of the fleet file's schema.

    `design` is how a listed ship gives its design, and `ship` is how an ace names one.
    """
    built = parts[f"{game.capitalize()}Design"]["properties"]
    pilot = parts[f"{game.capitalize()}Pilot"]
    crew = {field.key: pilot["properties"][field.key] for field in GAMES[game].crew_fields}
    listing = {
        "design": design,
        "least": _count(0, MAX_SHIPS),
        "most": _count(0, MAX_SHIPS),
        "per_points": _count(1, MAX_POINTS),
        "weapons": list_of(built["name"], MAX_ARMOURY),
        "traits": built["traits"],
        "crew": object_of(crew),
        "story": _STORY,
        "adjust": built["adjust"],
    }
    ace = pilot["properties"] | {
        "ships": list_of(ship, MAX_LISTED),
        "story": _STORY,
        "id": IDENTITY,
    }
    return (
        list_of(object_of(listing, "design"), MAX_LISTED),
        list_of(object_of(ace, *pilot["required"]), MAX_ACES),
        list_of(built["weapons"]["items"], MAX_ARMOURY),
    )


def refit_schema(parts: dict[str, Json], game: str) -> Json:
    built = parts[f"{game.capitalize()}Design"]["properties"]
    weapons = {"add_weapons": built["weapons"], "drop_weapons": list_of(built["name"], MAX_WEAPONS)}
    return object_of(weapons | {"add_traits": built["traits"], "drop_traits": built["traits"]})


def army_parts(parts: dict[str, Json], ref_prefix: str) -> dict[str, Json]:
    """`ArmyFile`, and each game's `…Army`, by name."""
    armies = {}
    for key in GAMES:
        game = key.capitalize()
        name = parts[f"{game}Design"]["properties"]["name"]
        ships, aces, armoury = list_parts(parts, key, {"$ref": f"{ref_prefix}{game}Design"}, name)
        properties = {
            "format": {"type": "string", "const": FORMAT},
            "version": {"type": "integer", "minimum": 1, "maximum": NEWEST_VERSION},
            "game": {"type": "string", "const": key},
            "faction": {"$ref": f"{ref_prefix}{game}Faction"},
            "ships": ships,
            "aces": aces,
            "armoury": armoury,
            "own_traits": own_traits_schema(ref_prefix, key),
        }
        armies[f"{game}Army"] = object_of(properties, "format", "version", "game", "faction")
    return {"ArmyFile": {"oneOf": [{"$ref": ref_prefix + name} for name in armies]}, **armies}
