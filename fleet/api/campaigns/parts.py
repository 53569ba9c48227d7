"""A campaign's entries, fixtures and results."""

from typing import TypeVar

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from battles.engine.core.fleet import Doctrine
from battles.ownership import ID_PATTERN
from fleet.api.campaigns import shapes
from fleet.api.campaigns.replies import answer, telling_of
from fleet.api.plumbing import caller, read_body
from fleet.campaigns.entries import guests, joining, surcharges
from fleet.campaigns.fixtures import arranging, fighting, line_ups
from fleet.campaigns.models import Entry, Fixture, Part, Result
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.recompute import squadron_of
from fleet.campaigns.results import disputes, rulings
from fleet.collection.fleets.models import Fleet

Kind = TypeVar("Kind", bound=Part)


class Parts(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Kind]):
    lookup_value_regex = ID_PATTERN
    kind: type[Kind]

    def get_object(self) -> Kind:
        key = self.request.query_params.get("key", "")
        return self.kind.find_visible(self.request.user, self.kwargs["pk"], key)

    def as_it_now_is(self) -> Response:
        return self.retrieve(self.request)


class Entries(Parts[Entry]):
    """A player's place in a campaign."""

    kind, queryset, serializer_class = Entry, Entry.objects.none(), shapes.EntrySerializer

    @extend_schema(responses=shapes.SquadronSerializer)
    @action(detail=True)
    def squadron(self, request: Request, pk: str) -> Response:
        """Its ships, careers and requisition."""
        if not (squadron := squadron_of(entry := self.get_object())):
            raise Http404("This entry has no approved fleet yet.")
        state = {
            "requisition": squadron.record.requisition,
            "ships": [flyer.sortie() for flyer in squadron.ready],
            "reserves": [f.sortie() for f in squadron.ships if f.key in squadron.reserves],
            "careers": entry.careers.all(),
        }
        return answer(request, shapes.SquadronSerializer, state)

    @extend_schema(request=shapes.RefitOrder)
    @action(detail=True, methods=["post"])
    def refit(self, request: Request, pk: str) -> Response:
        """Pin a fleet afresh, if the campaign allows it."""
        entry, user = self.get_object(), caller(request)
        offered = guests.fleets_for_guests(user) if entry.is_guest else Fleet.objects.owned_by(user)
        fleet = offered.find(read_body(shapes.RefitOrder, request)["fleet"])
        joining.refit(user=user, entry=entry, fleet=fleet)
        return self.as_it_now_is()

    @extend_schema(request=shapes.SurchargeOrder)
    @action(detail=True, methods=["post"])
    def surcharge(self, request: Request, pk: str) -> Response:
        """As an organiser, waive or set its surcharge, until it next refits."""
        entry, user = self.get_object(), caller(request)
        require_organiser(user, entry.campaign)
        surcharges.rule(user=user, entry=entry, **read_body(shapes.SurchargeOrder, request))
        return self.as_it_now_is()

    @extend_schema(request=shapes.ReservesOrder)
    @action(detail=True, methods=["post"])
    def reserves(self, request: Request, pk: str) -> Response:
        """Choose the ships that stay at home, when a surcharge takes it over the limit."""
        entry, order = self.get_object(), read_body(shapes.ReservesOrder, request)
        surcharges.choose_reserves(user=caller(request), entry=entry, **order)
        return self.as_it_now_is()

    @extend_schema(request=shapes.TalentOrder)
    @action(detail=True, methods=["post"])
    def talents(self, request: Request, pk: str) -> Response:
        """Pick a talent for a pilot who has earned one."""
        entry = self.get_object()
        joining.pick_talent(
            user=caller(request), entry=entry, **read_body(shapes.TalentOrder, request)
        )
        return self.as_it_now_is()

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def drop(self, request: Request, pk: str) -> Response:
        """Drop out, or as an organiser, remove a player."""
        joining.drop(user=caller(request), entry=self.get_object())
        return Response(status=204)


class Fixtures(Parts[Fixture]):
    """A battle to be played."""

    kind, queryset, serializer_class = Fixture, Fixture.objects.none(), shapes.FixtureSerializer

    @extend_schema(responses=shapes.Muster)
    @action(detail=True)
    def muster(self, request: Request, pk: str) -> Response:
        """The ships that each side may bring today, the underdog's hires among them."""
        fixture = self.get_object()
        if fixture.b is None:
            raise Http404("A bye has no ships.")
        ships = line_ups.muster(fixture)
        return answer(request, shapes.Muster, ships)

    @extend_schema(request=shapes.Commitment)
    @action(detail=True, methods=["post"])
    def commit(self, request: Request, pk: str) -> Response:
        """Commit ships and doctrine, unseen. The second commitment simulates the battle."""
        fixture, order = self.get_object(), read_body(shapes.Commitment, request)
        if "doctrine" in order:
            order["doctrine"] = Doctrine(**order["doctrine"])
        fighting.commit(user=caller(request), fixture=fixture, **order)
        return self.as_it_now_is()

    @extend_schema(request=None, responses=shapes.ResultSerializer)
    @action(detail=True, methods=["post"])
    def resolve(self, request: Request, pk: str) -> Response:
        """Simulate an overdue fixture."""
        result = fighting.resolve(user=caller(request), fixture=self.get_object())
        return answer(request, shapes.ResultSerializer, result)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="call-off")
    def call_off(self, request: Request, pk: str) -> Response:
        """Decline a challenge, or as an organiser, unmake any fixture."""
        arranging.call_off(user=caller(request), fixture=self.get_object())
        return self.as_it_now_is()


class Results(Parts[Result]):
    """How a fixture went."""

    kind, queryset, serializer_class = Result, Result.objects.none(), shapes.ResultSerializer

    def organised(self) -> Result:
        require_organiser(caller(self.request), (result := self.get_object()).campaign)
        return result

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def report(self, request: Request, pk: str) -> HttpResponse:
        """The battle's report, if it was simulated or played in the browser."""
        if not (battle := self.get_object().battle):
            raise Http404("This battle was neither simulated nor played in the browser.")
        return HttpResponse(battle.report_json, "application/json")

    @extend_schema(request=shapes.Agreement)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        """As the other player, or as an organiser who did not play."""
        result = self.get_object()
        disputes.confirm(
            user=caller(request), result=result, **read_body(shapes.Agreement, request)
        )
        return self.as_it_now_is()

    @extend_schema(request=shapes.Reason)
    @action(detail=True, methods=["post"])
    def dispute(self, request: Request, pk: str) -> Response:
        """As the other player. An organiser then confirms, corrects or voids it."""
        result = self.get_object()
        disputes.dispute(user=caller(request), result=result, **read_body(shapes.Reason, request))
        return self.as_it_now_is()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        """Take back one's own report, before it is confirmed."""
        disputes.withdraw(user=caller(request), result=self.get_object())
        return self.as_it_now_is()

    @extend_schema(request=shapes.Reason)
    @action(detail=True, methods=["post"])
    def void(self, request: Request, pk: str) -> Response:
        """As an organiser. Everything is recomputed as if it had never been played."""
        result = self.organised()
        rulings.void(user=caller(request), result=result, **read_body(shapes.Reason, request))
        return self.as_it_now_is()

    @extend_schema(request=shapes.Correction)
    @action(detail=True, methods=["post"])
    def correct(self, request: Request, pk: str) -> Response:
        """As an organiser. Everything is recomputed as if it had always been so."""
        result, told = self.organised(), read_body(shapes.Correction, request)
        telling, reason = telling_of(told), told["reason"]
        rulings.correct(user=caller(request), result=result, telling=telling, reason=reason)
        return self.as_it_now_is()
