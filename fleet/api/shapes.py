"""The shapes of bodies and replies that come from the games' declarations, for the schema."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from drf_spectacular.utils import extend_schema, extend_schema_view

from battles.engine.core.fleet import MAX_SHIPS
from battles.engine.core.fleetfile import Json
from battles.engine.core.report import Report
from battles.engine.registry import GAMES
from battles.ownership import ID_PATTERN, Visibility
from fleet.exchange.schema import schema_parts
from fleet.roster.models import Status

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
            "points": IGNORED,
        },
    }
    properties = {
        **{key: as_file[key] for key in ("name", "points_limit", "doctrine")},
        "faction": {**ID, "type": ["string", "null"]},
        "ships": {"type": "array", "items": ship, "maxItems": MAX_SHIPS},
    }
    return {"required": ["name"], "properties": properties}


def _family(
    name: str, contents: dict[str, Json], writable: Json, readable: Json
) -> dict[str, Json]:
    """A kind of thing as a reply, a body and a patch."""

    def shape(more: Json, required: Callable[[list[str]], list[str]]) -> Json:
        games = [
            {
                "type": "object",
                "title": f"{GAMES[game].name} {name.lower()}",
                "required": required(content["required"]),
                "properties": {
                    "game": {"type": "string", "const": game},
                    **content["properties"],
                    "revision": REVISION,
                    **writable,
                    **more,
                },
                "additionalProperties": False,
            }
            for game, content in contents.items()
        ]
        return {"anyOf": games}

    ignored = dict.fromkeys(VERDICT | readable, IGNORED)
    return {
        name: shape(VERDICT | readable, lambda own: ["game", *own, *VERDICT, *readable]),
        f"{name}Body": shape(ignored, lambda own: ["game", *own]),
        f"{name}Patch": shape(ignored, lambda own: []),
    }


def game_shapes() -> dict[str, Any]:
    parts = schema_parts(PREFIX)

    def by_game(name: str) -> dict[str, Json]:
        return {game: parts[game.capitalize() + name] for game in GAMES}

    credit, priced = {"credit": TEXT}, {"credit": TEXT, "points": NUMBER}
    status = {"status": {"type": "string", "enum": Status.values}}
    _, report = msgspec.json.schema_components([Report], ref_template=PREFIX + "{name}")
    return {
        **parts,
        **report,
        **_family("Faction", by_game("Faction"), VISIBILITY, credit),
        **_family("Design", by_game("Design"), VISIBILITY, priced),
        **_family("Pilot", by_game("Pilot"), status, {}),
        **_family("Fleet", {game: _fleet(parts, game) for game in GAMES}, VISIBILITY, priced),
    }
