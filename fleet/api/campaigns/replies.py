"""What the routes of campaigns and of their parts share."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from fleet.campaigns.results.telling import Telling

AnyShape = type[serializers.Serializer[Any]]


def answer(request: Request, shape: AnyShape, thing: object, new: bool = False) -> Response:
    return Response(shape(thing, context={"request": request}).data, status=201 if new else 200)


def telling_of(told: Mapping[str, Any]) -> Telling:
    ships = {(s["entry"], s["ship"]): (s["fate"], s["kills"]) for s in told.get("ships", ())}
    return Telling(
        told["winner"],
        ships,
        told.get("notes"),
        scores=told.get("scores", {}),
        revision=told.get("revision"),
    )
