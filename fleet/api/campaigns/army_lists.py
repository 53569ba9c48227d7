"""The army lists that a campaign requires or has approved."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fleet.api.campaigns.shapes import Shape, Text
from fleet.api.plumbing import Flag, caller, read_body
from fleet.campaigns.entries.army_lists.approving import add_list, remove_list
from fleet.campaigns.models import Campaign, CampaignList
from fleet.campaigns.models.lists import list_key
from fleet.campaigns.permissions import require_organiser
from fleet.collection.army_lists.models import Edition


class ListOrder(Shape):
    edition = Text()
    required = Flag(default=False)  # type: ignore[assignment]
    key = Text(default="", help_text="That of the faction’s link, if it is unlisted.")


class ApprovedList(Shape):
    edition = serializers.CharField(source="edition_id")
    name = serializers.CharField(source="edition.name")
    number = serializers.IntegerField(source="edition.number")
    required = serializers.BooleanField()  # type: ignore[assignment]
    key = serializers.SerializerMethodField(
        help_text="Opens a required edition, as `?key=`, while the caller has reason to."
    )

    def get_key(self, row: CampaignList) -> str:
        reader = self.context["request"].user
        return list_key(row.campaign, row.edition_id, reader) if row.required else ""


class ListsView(APIView):
    @extend_schema(responses=ApprovedList(many=True))
    def get(self, request: Request, pk: str) -> Response:
        rows = Campaign.objects.find_visible(request, pk).lists.select_related("edition")
        return Response(ApprovedList(rows, many=True, context={"request": request}).data)

    @extend_schema(request=ListOrder, responses={201: ApprovedList})
    def post(self, request: Request, pk: str) -> Response:
        """Approve an edition, or require it."""
        user, campaign = caller(request), Campaign.objects.find_visible(request, pk)
        require_organiser(user, campaign)
        order = read_body(ListOrder, request)
        edition = Edition.objects.find_for(user, order["edition"], order["key"])
        add_list(user=user, campaign=campaign, edition=edition, required=order["required"])
        row = campaign.lists.get(edition=edition)
        return Response(ApprovedList(row, context={"request": request}).data, status=201)


class ListView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: str, edition_id: str) -> Response:
        campaign = Campaign.objects.find_visible(request, pk)
        remove_list(user=caller(request), campaign=campaign, edition_id=edition_id)
        return Response(status=204)


urlpatterns = [
    path("campaigns/<id:pk>/lists/", ListsView.as_view(), name="campaign-lists"),
    path("campaigns/<id:pk>/lists/<id:edition_id>/", ListView.as_view(), name="campaign-army"),
]
