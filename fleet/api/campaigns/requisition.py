"""Spending an entry's requisition."""

from django.http import Http404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.engine.core.errors import BadInput
from fleet.api.campaigns.shapes import Shape, Text
from fleet.api.plumbing import Flag, caller, read_body
from fleet.campaigns.careers.requisition import spending
from fleet.campaigns.careers.requisition.offers import Shop
from fleet.campaigns.careers.requisition.statement import statement_of
from fleet.campaigns.models import Entry
from fleet.campaigns.recompute import squadron_of

KINDS = "ship, improvement, hire, treatment or replacement."


class StatementEntry(Shape):
    what = serializers.CharField()
    earned = serializers.IntegerField()
    spent = serializers.IntegerField()
    balance = serializers.IntegerField()
    result = serializers.CharField(allow_null=True, help_text="The battle, if it was one.")


class Funds(Shape):
    requisition = serializers.IntegerField(help_text="Below zero, it is a debt.")
    automatic = serializers.BooleanField(help_text="Whether lost ships are replaced unasked.")
    full_strength = serializers.IntegerField()
    ceiling = serializers.IntegerField(allow_null=True, help_text="The most that it may grow to.")
    lost = serializers.ListField(child=serializers.CharField(), help_text="Ships not replaced.")
    statement = StatementEntry(many=True, help_text="Newest first.")


class ReplacementOrder(Shape):
    automatic = Flag()


class RequisitionOffer(Shape):
    id = serializers.CharField(help_text="It holds until the entry's next purchase.")
    kind = serializers.CharField(source="bought.kind", help_text=KINDS)
    name = serializers.CharField(source="bought.label")
    text = serializers.CharField()
    cost = serializers.IntegerField(source="bought.cost")
    obstacle = serializers.CharField(help_text="Why it cannot be had today, or blank.")


class RequisitionOffers(Shape):
    results = RequisitionOffer(many=True)


class PurchaseOrder(Shape):
    offer = Text(help_text="An offer's id.")


class PurchaseMade(Shape):
    id = serializers.CharField()
    kind = serializers.CharField(source="details.kind", help_text=KINDS)
    name = serializers.CharField(source="details.label")
    cost = serializers.IntegerField(source="details.cost")
    target = serializers.CharField(source="details.target", help_text="A ship, or a pilot treated.")
    taken_back = serializers.BooleanField()


def _entry(request: Request, pk: str) -> Entry:
    return Entry.find_visible(request.user, pk, request.query_params.get("key", ""))


def _own_entry(request: Request, pk: str) -> Entry:
    spending.require_manager(caller(request), entry := _entry(request, pk))
    return entry


class RequisitionView(APIView):
    @extend_schema(responses=Funds)
    def get(self, request: Request, pk: str) -> Response:
        """An entry's balance, and how it came about."""
        if not (squadron := squadron_of(entry := _entry(request, pk))):
            raise Http404("This entry has no approved fleet yet.")
        funds = {
            "requisition": squadron.record.requisition,
            "automatic": squadron.record.replaces_losses,
            "full_strength": squadron.full_strength,
            "ceiling": entry.campaign.ceiling,
            "lost": squadron.record.wrecks,
            "statement": statement_of(entry, squadron),
        }
        return Response(Funds(funds).data)

    @extend_schema(request=ReplacementOrder, responses=Funds)
    def put(self, request: Request, pk: str) -> Response:
        """Turn the automatic replacement of lost ships on or off."""
        entry, order = _own_entry(request, pk), read_body(ReplacementOrder, request)
        spending.set_replacement(user=caller(request), entry=entry, **order)
        return self.get(request, pk)


class OffersView(APIView):
    @extend_schema(parameters=[OpenApiParameter("ship")], responses=RequisitionOffers)
    def get(self, request: Request, pk: str) -> Response:
        """New ships, replacements, treatment and stand-ins; or for a `ship`, fittings and crew."""
        entry, ship = _own_entry(request, pk), request.query_params.get("ship", "")
        shop = Shop(entry, spending.spending_squadron(entry))
        if ship and ship not in shop.catalogue.ships:
            raise BadInput("there is no such ship in this fleet.", field="ship")
        return Response(RequisitionOffers({"results": shop.offers(ship)}).data)


class PurchasesView(APIView):
    @extend_schema(request=PurchaseOrder, responses={201: PurchaseMade, 200: PurchaseMade})
    def post(self, request: Request, pk: str) -> Response:
        """Take an offer. Taking the same one again is 200, and buys nothing more."""
        entry, order = _own_entry(request, pk), read_body(PurchaseOrder, request)
        purchase, new = spending.buy(user=caller(request), entry=entry, **order)
        return Response(PurchaseMade(purchase).data, status=201 if new else 200)


class PurchaseView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: str, purchase: str) -> Response:
        """Take back the latest purchase, before the entry's next battle."""
        spending.take_back(user=caller(request), entry=_entry(request, pk), purchase=purchase)
        return Response(status=204)


urlpatterns = [
    path("entries/<id:pk>/requisition/", RequisitionView.as_view(), name="entry-requisition"),
    path("entries/<id:pk>/offers/", OffersView.as_view(), name="entry-offers"),
    path("entries/<id:pk>/purchases/", PurchasesView.as_view(), name="entry-purchases"),
    path("entries/<id:pk>/purchases/<id:purchase>/", PurchaseView.as_view(), name="entry-purchase"),
]
