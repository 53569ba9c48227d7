"""Missions. A body is a mission file, which may leave out its `format` and `version`."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from battles.engine.core.missions.file import MissionReader
from battles.engine.core.nodes import Json
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import read_mission
from fleet.accounts.models import User
from fleet.api.plumbing import caller
from fleet.api.shapes import body, described, ref
from fleet.api.things import ThingViewSet
from fleet.collection.missions.models import Mission
from fleet.collection.missions.services import create_mission, update_mission


@described("Mission")
class MissionViewSet(ThingViewSet):
    """The caller's missions. One that cannot be flown is kept as a draft, with its problems."""

    model = Mission
    # Elsewhere `points` is a price. Here it is the size of fleet that the mission is for.
    read_only = tuple(key for key in ThingViewSet.read_only if key != "points")

    def content(self, thing: Mission) -> Json:
        return thing.file

    def published(self, thing: Mission) -> Json:
        """A mission's file has its own traits gathered already."""
        return self.content(thing)

    def save(self, user: User, rules: RuleSet, body: Json, thing: Any, revision: int | None) -> Any:
        content = MissionReader(rules).mission(body)
        if thing:
            return update_mission(user=user, mission=thing, content=content, revision=revision)
        return create_mission(user=user, content=content)

    @extend_schema(request=body("MissionFile"), responses={201: ref("Mission")})
    @action(["post"], detail=False, url_path="import", url_name="import")
    def import_file(self, request: Request) -> Response:
        """Store a mission file."""
        mission = create_mission(user=caller(request), content=read_mission(request.data))
        return Response(self.represent(mission), status=201)

    @extend_schema(responses={200: ref("MissionFile")})
    @action(["get"], detail=True)
    def export(self, request: Request, pk: str) -> Response:
        """The mission as a mission file."""
        return Response(self.visible(pk).file)
