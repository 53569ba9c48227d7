"""The small pieces of JSON Schema from which each file's schema is made."""

from battles.engine.core.fleet import MAX_NAME
from battles.engine.core.fleetfile import LINES_PATTERN, TEXT_PATTERN
from battles.engine.core.nodes import Json

TEXT = {"type": "string", "maxLength": MAX_NAME, "pattern": TEXT_PATTERN}
NAME = TEXT | {"minLength": 1}


def prose(most: int) -> Json:
    return {"type": "string", "maxLength": most, "pattern": LINES_PATTERN}


def list_of(items: Json, most: int) -> Json:
    return {"type": "array", "items": items, "maxItems": most}


def object_of(properties: Json, *required: str) -> Json:
    shape = {"type": "object", "properties": properties, "additionalProperties": False}
    return shape | {"required": list(required)} if required else shape
