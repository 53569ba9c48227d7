"""An organiser's routes in the hall: undoing a round, the cut, forfeits and reopening."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fleet.api.campaigns.shapes import FixtureSerializer, Shape, Text
from fleet.api.plumbing import caller, read_body
from fleet.campaigns.formats.paired import cut
from fleet.campaigns.models import CUT_SIZES, Campaign, Fixture
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.results import forfeits
from fleet.campaigns.rounds import undoing


class CutOrder(Shape):
    size = serializers.ChoiceField(CUT_SIZES)


class Cut(Shape):
    size = serializers.IntegerField()
    seeds = serializers.ListField(child=serializers.CharField(), help_text="Entries, best first.")


class ForfeitOrder(Shape):
    absent = serializers.ListField(
        child=Text(), min_length=1, max_length=2, help_text="The ids of one or both entries."
    )


def _campaign(request: Request, pk: str) -> Campaign:
    require_organiser(caller(request), campaign := Campaign.objects.find_visible(request, pk))
    return campaign


def _fixture(request: Request, pk: str) -> Fixture:
    fixture = Fixture.find_visible(request.user, pk, request.query_params.get("key", ""))
    require_organiser(caller(request), fixture.campaign)
    return fixture


def _as_it_now_is(request: Request, fixture: Fixture) -> Response:
    fixture.refresh_from_db()
    return Response(FixtureSerializer(fixture, context={"request": request}).data)


class RoundView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: str, number: int) -> Response:
        """Undo the latest round, if none of its battles has a result."""
        undoing.undo_round(user=caller(request), campaign=_campaign(request, pk), number=number)
        return Response(status=204)


class CutView(APIView):
    @extend_schema(request=CutOrder, responses={201: Cut, 200: Cut})
    def post(self, request: Request, pk: str) -> Response:
        """Seed the best players. The next rounds are knockout rounds: first against last."""
        campaign, order = _campaign(request, pk), read_body(CutOrder, request)
        new = cut.cut(user=caller(request), campaign=campaign, **order)
        campaign.refresh_from_db()
        return Response(Cut({**order, "seeds": campaign.seeds}).data, status=201 if new else 200)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: str) -> Response:
        """Undo the cut, if no knockout round is drawn."""
        cut.undo_cut(user=caller(request), campaign=_campaign(request, pk))
        return Response(status=204)


class ForfeitView(APIView):
    @extend_schema(request=ForfeitOrder, responses=FixtureSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Record a walkover, or a double forfeit. No rating or career changes."""
        fixture, order = _fixture(request, pk), read_body(ForfeitOrder, request)
        forfeits.forfeit(user=caller(request), fixture=fixture, **order)
        return _as_it_now_is(request, fixture)


class ReopenView(APIView):
    @extend_schema(request=None, responses=FixtureSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Put a fixture back as it was drawn. Its result, if it has one, becomes void."""
        forfeits.reopen(user=caller(request), fixture=(fixture := _fixture(request, pk)))
        return _as_it_now_is(request, fixture)


urlpatterns = [
    path("campaigns/<id:pk>/rounds/<int:number>/", RoundView.as_view(), name="campaign-round"),
    path("campaigns/<id:pk>/cut/", CutView.as_view(), name="campaign-cut"),
    path("fixtures/<id:pk>/forfeit/", ForfeitView.as_view(), name="fixture-forfeit"),
    path("fixtures/<id:pk>/reopen/", ReopenView.as_view(), name="fixture-reopen"),
]
