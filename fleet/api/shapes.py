"""The shapes of bodies and replies that come from the games' declarations, for the schema."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from drf_spectacular.utils import extend_schema, extend_schema_view

from battles.engine.core.fleet import MAX_SHIPS
from battles.engine.core.nodes import Json
from battles.engine.core.report import Report
from battles.engine.registry import GAMES
from battles.ownership import ID_PATTERN, Visibility
from fleet.collection.army_lists.drafts import PARTS
from fleet.collection.pilots.models import Status
from fleet.exchange.formats.army_schema import army_parts, list_parts, refit_schema
from fleet.exchange.formats.mission_schema import mission_parts
from fleet.exchange.formats.schema import own_traits_schema, schema_parts

View = TypeVar("View", bound=type)

MAX_REVISION = 2**31 - 1
PREFIX = "#/components/schemas/"
TEXT = {"type": "string"}
NUMBER = {"type": "integer"}
ID = {"type": "string", "pattern": f"^{ID_PATTERN}$"}
REVISION = {
    "type": ["integer", "null"],
    "minimum": 0,
    "maximum": MAX_REVISION,
    "description": "Send back the one that you read, and an edit of an older one is refused.",
}
IGNORED = {"description": "Ignored, so that a reply can be edited and sent back."}
VISIBILITY = {"visibility": {"type": "string", "enum": Visibility.values}}
VERDICT = {
    "id": ID,
    "url": {"type": "string", "description": "Its page."},
    "legal": {"type": "boolean"},
    "problems": {"type": "array", "items": TEXT},
}
FORMER_PRICE = {
    "type": ["object", "null"],
    "description": "If the rules changed its price since it was last edited: what it cost before.",
    "required": ["rules_version", "points"],
    "properties": {"rules_version": TEXT, "points": NUMBER},
}


def ref(name: str) -> Json:
    return {"$ref": PREFIX + name}


def body(name: str) -> Json:
    return {"application/json": ref(name)}


def described(name: str) -> Callable[[View], View]:
    """Documents the six usual routes of a `ThingViewSet`."""
    one = ref(name)
    decorate: Callable[[View], View] = extend_schema_view(
        list=extend_schema(responses={200: one}),
        create=extend_schema(request=body(f"{name}Body"), responses={201: one}),
        retrieve=extend_schema(responses={200: one}),
        update=extend_schema(request=body(f"{name}Body"), responses={200: one}),
        partial_update=extend_schema(request=body(f"{name}Patch"), responses={200: one}),
        destroy=extend_schema(responses={204: None}),
    )
    return decorate


def _fleet(parts: dict[str, Json], game: str) -> Json:
    """A stored fleet names its faction, designs and pilots by id."""
    as_file = parts[f"{game.capitalize()}Fleet"]["properties"]
    crew = {seat.key: ID for seat in GAMES[game].seats}
    ship = {
        "type": "object",
        "required": ["design"],
        "properties": {
            "design": ID,
            "crew": {"type": "object", "properties": crew, "additionalProperties": False},
            "refit": refit_schema(parts, game),
            "points": IGNORED,
        },
    }
    properties = {
        **{key: as_file[key] for key in ("name", "points_limit", "doctrine")},
        "faction": {**ID, "type": ["string", "null"]},
        "edition": {**ID, "type": ["string", "null"]},
        "ships": {"type": "array", "items": ship, "maxItems": MAX_SHIPS},
    }
    return {"required": ["name"], "properties": properties}


def _faction(parts: dict[str, Json], game: str) -> Json:
    """A stored faction has a draft list, which names its ships by their designs' ids."""
    as_file = parts[f"{game.capitalize()}Faction"]
    draft = dict(zip(PARTS, list_parts(parts, game, ID, ID), strict=True))
    return as_file | {"properties": as_file["properties"] | draft}


def _family(
    name: str, contents: dict[str, Json], writable: Json, readable: Json
) -> dict[str, Json]:
    """A kind of thing as a reply, a body and a patch. Each is a choice of the games' own shapes.

    Those are named, since generators leave out a route whose body is a choice of nameless ones.
    """

    def shapes(choice: str, more: Json, required: Callable[[list[str]], list[str]]) -> Json:
        games = {
            f"{choice}For{game.capitalize()}": {
                "type": "object",
                "required": required(content["required"]),
                "properties": {
                    "game": {"type": "string", "const": game},
                    **content["properties"],
                    "own_traits": own_traits_schema(PREFIX, game),
                    "revision": REVISION,
                    **writable,
                    **more,
                },
                "additionalProperties": False,
            }
            for game, content in contents.items()
        }
        return {choice: {"anyOf": [ref(each) for each in games]}, **games}

    ignored = dict.fromkeys(VERDICT | readable, IGNORED)
    return {
        **shapes(name, VERDICT | readable, lambda own: ["game", *own, *VERDICT, *readable]),
        **shapes(f"{name}Body", ignored, lambda own: ["game", *own]),
        **shapes(f"{name}Patch", ignored, lambda own: []),
    }


def _plain_lists(schema: Any) -> Any:
    """Every list names its items, since generators refuse tuples and lists that do not."""
    if isinstance(schema, list):
        return [_plain_lists(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: _plain_lists(value) for key, value in schema.items()}
    if places := schema.pop("prefixItems", None):
        kinds = [kind for place, kind in enumerate(places) if kind not in places[:place]]
        schema["items"] = kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
    elif schema.get("type") == "array":
        schema.setdefault("items", {})
    return schema


def game_shapes() -> dict[str, Any]:
    parts = schema_parts(PREFIX) | mission_parts(PREFIX)

    def by_game(name: str) -> dict[str, Json]:
        return {game: parts[game.capitalize() + name] for game in GAMES}

    credit, priced = {"credit": TEXT}, {"credit": TEXT, "points": NUMBER}
    repriced = priced | {"former_price": FORMER_PRICE}
    status = {"status": {"type": "string", "enum": Status.values}}
    missions = {game: file | {"required": ["name"]} for game, file in by_game("Mission").items()}
    _, report = msgspec.json.schema_components([Report], ref_template=PREFIX + "{name}")
    return {
        **parts,
        **army_parts(parts, PREFIX),
        **_plain_lists(report),
        **_family("Faction", {game: _faction(parts, game) for game in GAMES}, VISIBILITY, credit),
        **_family("Design", by_game("Design"), VISIBILITY, priced),
        **_family("Mission", missions, VISIBILITY, credit),
        **_family("Pilot", by_game("Pilot"), status, {}),
        **_family("Fleet", {game: _fleet(parts, game) for game in GAMES}, VISIBILITY, repriced),
    }
