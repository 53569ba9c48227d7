from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from battles.engine.core.dice import MAX_SEED
from battles.engine.core.fleet import SIDES
from battles.models import Battle
from battles.ownership import ID_PATTERN
from fleet.api.plumbing import caller
from fleet.api.shapes import ref
from fleet.api.terms import Terms, read_terms
from fleet.collection.fleets.models import Fleet
from fleet.collection.things import delete_thing
from fleet.play.matches.models import Player
from fleet.play.simulated.fighting import fight_fleets


class BattleOrder(Terms):
    a = serializers.CharField(help_text="The id of a fleet: the caller's own, stock or public.")
    b = serializers.CharField(help_text="Likewise.")
    seed = serializers.IntegerField(
        min_value=0, max_value=MAX_SEED, required=False, allow_null=True
    )
    rules_version = serializers.CharField(
        required=False, allow_null=True, help_text="The default is the newest."
    )


class BattleOutcome(serializers.Serializer[Any]):
    winner = serializers.ChoiceField(SIDES, allow_null=True)
    rounds = serializers.IntegerField()
    reason = serializers.CharField()


class BattleSerializer(serializers.ModelSerializer[Battle]):
    outcome = BattleOutcome(source="report.outcome")
    seed = serializers.IntegerField(source="report.seed")
    rules_version = serializers.CharField(source="report.rules_version")
    url = serializers.SerializerMethodField()

    class Meta:
        model = Battle
        fields = [
            *("id", "game", "rules_version", "scenario", "mission_name", "a_name", "b_name"),
            *("seed", "outcome", "created", "url"),
        ]

    def get_url(self, battle: Battle) -> str:
        return str(self.context["request"].build_absolute_uri(battle.share_url))


def _readable(request: Request, pk: str) -> Battle:
    """Whoever played a battle can read the other player's copy of its report too."""
    try:
        return Battle.objects.find_visible(request, pk)
    except Http404:
        flown = Player.objects.filter(match__players__user=caller(request)).values("battle")
        return Battle.objects.filter(pk__in=flown).find(pk)


class BattleViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[Battle]):
    """The caller's stored battles."""

    serializer_class = BattleSerializer
    lookup_value_regex = ID_PATTERN

    def get_queryset(self) -> QuerySet[Battle]:
        return Battle.objects.owned_by(self.request.user)

    @extend_schema(request=BattleOrder, responses={201: BattleSerializer})
    def create(self, request: Request) -> Response:
        """Simulate a battle and store its report."""
        given, user = read_terms(BattleOrder, request), caller(request)
        a, b = (Fleet.objects.whole().visible_to(user).find(given.pop(side)) for side in SIDES)
        battle = fight_fleets(user=user, a=a, b=b, **given)
        return Response(self.get_serializer(battle).data, status=201)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(self.get_serializer(_readable(request, pk)).data)

    def destroy(self, request: Request, pk: str) -> Response:
        delete_thing(user=caller(request), thing=Battle.objects.owned_by(request.user).find(pk))
        return Response(status=204)

    @extend_schema(responses={200: ref("Report")})
    @action(["get"], detail=True)
    def report(self, request: Request, pk: str) -> HttpResponse:
        """The report, byte for byte as it was stored."""
        return HttpResponse(_readable(request, pk).report_json, "application/json")
