"""The OpenAPI schema: the refusals that any route can give, and each game's own shapes."""

from typing import Any

from drf_spectacular import openapi
from drf_spectacular.authentication import TokenScheme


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
        operation = super().get_operation(*args, **kwargs)
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
        for status, description in REFUSALS.items() if operation else ():
            assert operation
            operation["responses"].setdefault(
                status, {"description": description, "content": content}
            )
        return operation


def add_game_schemas(result: dict[str, Any], **kwargs: object) -> dict[str, Any]:
    result["components"].setdefault("schemas", {}).update(Refusal=REFUSAL)
    return result
