"""The OpenAPI schema: the refusals that any route can give, and each game's own shapes."""

from typing import Any

from drf_spectacular import openapi
from drf_spectacular.authentication import TokenScheme

from fleet.api.shapes import game_shapes, ref


class Token(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "fleet.api.plumbing.TokenAuthentication"
    priority = 1


REFUSALS = {
    "400": "Bad input. Each problem names its field and cause, and nothing was stored.",
    "401": "The token is missing, wrong or revoked.",
    "403": "The caller may see this, but may not do that to it.",
    "404": "There is no such thing, or it is someone else's.",
    "415": "The body is not JSON.",
    "429": "Too many requests. `Retry-After` says how long to wait.",
    "503": "The database is lost or its disk is full. Nothing was stored; try again.",
}
REFUSAL = {
    "type": "object",
    "required": ["detail"],
    "properties": {
        "detail": {"type": "string"},
        "problems": {"type": "array", "items": {"type": "string"}},
    },
}


class AutoSchema(openapi.AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        if operation := super().get_operation(*args, **kwargs):
            # A body given as a raw schema has no serializer to say that it is needed.
            whole = "requestBody" in operation and self.method != "PATCH"
            if whole and isinstance(self.get_request_serializer(), dict):
                operation["requestBody"]["required"] = True
            for status, description in REFUSALS.items():
                content = {"application/json": {"schema": ref("Refusal")}}
                refusal = {"description": description, "content": content}
                operation["responses"].setdefault(status, refusal)
        return operation


def add_game_schemas(result: dict[str, Any], **kwargs: object) -> dict[str, Any]:
    schemas, added = result["components"].setdefault("schemas", {}), game_shapes()
    assert not schemas.keys() & added.keys(), "a serializer has taken the name of a game's shape"
    schemas.update(added, Refusal=REFUSAL)
    return result
