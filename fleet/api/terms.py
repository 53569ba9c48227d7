"""How a request for a battle or a forecast says what is fought for."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from battles.engine.core.errors import BadInput
from fleet.api.plumbing import caller, read_body
from fleet.collection.missions.models import Mission


class Terms(serializers.Serializer[Any]):
    scenario = serializers.CharField(
        required=False, allow_null=True, help_text="The key of a built-in or a stock mission."
    )
    mission = serializers.CharField(
        required=False, allow_null=True, help_text="A mission's id, in place of `scenario`."
    )
    options = serializers.DictField(required=False, help_text="The mission's options.")


def read_terms(shape: type[Terms], request: Request) -> dict[str, Any]:
    """Read a body, with a copy of the mission that it names in place of its id."""
    given = read_body(shape, request)
    if (pk := given.get("mission")) is not None:
        if given.get("scenario"):
            raise BadInput("give this or `scenario`, but not both.", field="mission")
        given["mission"] = Mission.objects.visible_to(caller(request)).find(pk).playable()
    return given
