"""How every API view signs callers in, reads bodies, pages lists and refuses requests."""

from collections.abc import Mapping
from datetime import UTC
from typing import IO, Any

from django.utils.dateparse import parse_datetime
from django.utils.timezone import is_aware, make_aware
from rest_framework import authentication, exceptions, pagination, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import MAX_BYTES
from fleet.accounts.models import User, user_with_token
from fleet.exchange.formats.decoding import decode_json


def caller(request: Request) -> User:
    assert isinstance(request.user, User), "every API view needs a token"
    return request.user


def read_body(
    shape: type[serializers.Serializer[Any]], request: Request, partial: bool = False
) -> dict[str, Any]:
    (reading := shape(data=request.data, partial=partial)).is_valid(raise_exception=True)
    return dict(reading.validated_data)


class Conflict(exceptions.APIException):
    status_code = 409


class Flag(serializers.BooleanField):
    """True or false, as the schema says, and not 1 or "yes"."""

    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := user_with_token(key):
            return user, None
        raise exceptions.AuthenticationFailed("This token is not valid, or has been revoked.")


class JSONParser(parsers.JSONParser):
    """Holds every body to the limits of a fleet file."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            body = decode_json(stream.read(MAX_BYTES + 1))
        except BadInput as error:
            raise exceptions.ParseError(str(error)) from None
        if not isinstance(body, dict):
            raise exceptions.ParseError("The body must be a JSON object.")
        return body


class Pagination(pagination.CursorPagination):
    ordering = "-created"
    page_size = 50

    def decode_cursor(self, request: Request) -> pagination.Cursor | None:
        cursor = super().decode_cursor(request)
        try:
            if cursor and cursor.position is not None:
                if not (moment := parse_datetime(str(cursor.position))):
                    raise ValueError
                (moment if is_aware(moment) else make_aware(moment)).astimezone(UTC)
        except ValueError:
            raise exceptions.NotFound(self.invalid_cursor_message) from None
        except OverflowError:
            raise BadInput("its date is out of range.", field="cursor") from None
        return cursor


def _problems(detail: Any, path: str = "") -> list[str]:
    if isinstance(detail, dict):
        keys = {key: "" if key in ("detail", "non_field_errors") else key for key in detail}
        return [
            problem
            for key, name in keys.items()
            for problem in _problems(detail[key], ".".join(filter(None, (path, str(name)))))
        ]
    if isinstance(detail, list):
        return [problem for item in detail for problem in _problems(item, path)]
    return [f"{path}: {detail}" if path else str(detail)]


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every refusal has one shape: a `detail` to show, and its `problems` one by one."""
    # DRF's views load this module through its settings, so they cannot be imported above.
    from rest_framework.views import exception_handler

    if isinstance(error, BadInput):
        error = exceptions.ValidationError(list(error.problems))
    if (response := exception_handler(error, context)) is not None:
        # A problem may quote a lone surrogate, which JSON can carry in and UTF-8 cannot carry out.
        problems = [p.encode(errors="replace").decode() for p in _problems(response.data)]
        response.data = {"detail": " ".join(problems), "problems": problems}
    return response
