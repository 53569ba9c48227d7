from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from fleet.cards.forms import PrintForm
from fleet.cards.options import PAPERS, SIZES
from fleet.cards.printing import fleet_pack
from fleet.cards.stored import download, subject_of
from fleet.collection.fleets.models import Fleet


class FleetCards(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Whatever the caller accepts, the answer is a PDF and a refusal is JSON."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        operation_id="fleets_cards",
        parameters=[
            OpenApiParameter("size", enum=[*SIZES]),
            OpenApiParameter("paper", enum=[*PAPERS]),
            OpenApiParameter("backs", bool, description="Add card backs, for two-sided printing."),
            OpenApiParameter("save_ink", bool, description="Outlines in place of solid colour."),
            OpenApiParameter("cards_only", bool, description="Leave out the rest of the pack."),
            OpenApiParameter("key", description="From the link to someone's unlisted fleet."),
            OpenApiParameter(
                "X-Print-Notice",
                location=OpenApiParameter.HEADER,
                response=[200],
                description="Names any character that could not be printed.",
            ),
        ],
        responses={(200, "application/pdf"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The fleet's pack: roster, cards and reference, and any sticks and deck."""
        fleet = Fleet.objects.whole().find_visible(request, pk)
        printed = fleet_pack(subject_of(request, fleet), PrintForm(request.query_params).options())
        return download(printed, f"{fleet} cards", "pdf")


urlpatterns = [path("fleets/<id:pk>/cards/", FleetCards.as_view(), name="fleet_cards")]
