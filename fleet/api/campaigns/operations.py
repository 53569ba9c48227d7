"""Operation files, and a player's place in one. Its chapters are flown as fixtures."""

from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fleet.api.campaigns.shapes import FixtureSerializer, PageField, Shape
from fleet.api.plumbing import caller
from fleet.campaigns.formats.operation import chapters
from fleet.campaigns.formats.operation.models import Operation
from fleet.campaigns.formats.operation.state import fixture_to_fly, journeys_of
from fleet.campaigns.models import Entry, Fixture
from fleet.collection.shelves import store_file


class StoredOperation(Shape):
    id = serializers.CharField()
    url = PageField()
    legal = serializers.SerializerMethodField()
    problems = serializers.ListField(child=serializers.CharField())

    def get_legal(self, operation: Operation) -> bool:
        return not operation.problems


class StoryScene(Shape):
    key = serializers.CharField()
    title = serializers.CharField()
    text = serializers.CharField()


class StoryEnding(StoryScene):
    victory = serializers.BooleanField()


class StoryStep(Shape):
    chapter = StoryScene()
    verdict = serializers.CharField(source="outcome.verdict", help_text="won, drew or lost.")
    result = serializers.CharField(source="outcome.result")
    text = serializers.CharField(source="sequel.text", help_text="What came of it.")


class StoryJourney(Shape):
    steps = StoryStep(many=True, help_text="The chapters flown, in order.")
    chapter = StoryScene(allow_null=True, help_text="The chapter to fly. Null after the ending.")
    fixture = serializers.CharField(allow_null=True, help_text="The id of that chapter's fixture.")
    ending = StoryEnding(allow_null=True)


class ImportView(APIView):
    @extend_schema(request=OpenApiTypes.OBJECT, responses={201: StoredOperation})
    def post(self, request: Request) -> Response:
        """Store an operation file. One that cannot be flown is kept as a draft."""
        operation = store_file(user=caller(request), kind=Operation, file=request.data)
        return Response(StoredOperation(operation, context={"request": request}).data, status=201)


class ExportView(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: str) -> Response:
        """The operation as an operation file."""
        return Response(Operation.objects.find_visible(request, pk).file)


class JourneyView(APIView):
    @extend_schema(responses=StoryJourney)
    def get(self, request: Request, pk: str) -> Response:
        """An entry's path through its campaign's operation."""
        entry = Entry.find_visible(request.user, pk, request.query_params.get("key", ""))
        journey = journeys_of(entry.campaign)[entry.pk]
        fixture = fixture_to_fly(entry, journey)
        told = {name: getattr(journey, name) for name in ("steps", "chapter", "ending")}
        return Response(StoryJourney(told | {"fixture": fixture and fixture.pk}).data)


class GiveUpView(APIView):
    @extend_schema(request=None, responses=FixtureSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Lose a chapter without flying it."""
        fixture = Fixture.find_visible(user := caller(request), pk)
        chapters.give_up(user=user, fixture=fixture)
        fixture.refresh_from_db()
        return Response(FixtureSerializer(fixture, context={"request": request}).data)


urlpatterns = [
    path("operations/import/", ImportView.as_view(), name="operation-import"),
    path("operations/<id:pk>/export/", ExportView.as_view(), name="operation-export"),
    path("entries/<id:pk>/journey/", JourneyView.as_view(), name="entry-journey"),
    path("fixtures/<id:pk>/give-up/", GiveUpView.as_view(), name="fixture-give-up"),
]
