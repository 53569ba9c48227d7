"""The lab: exact odds at once, and forecasts, balance checks and fills as studies to poll."""

from typing import Any, ClassVar

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.views import APIView

from battles.engine.core.dice import MAX_SEED
from battles.engine.core.fleet import Side
from battles.engine.core.ruleset import Entrant, RuleSet
from battles.ownership import ID_PATTERN
from fleet.accounts.models import User
from fleet.api.plumbing import Flag, caller, read_body
from fleet.api.terms import Terms, read_terms
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.pilots.models import Pilot
from fleet.play.lab import factions, services
from fleet.play.lab import serializers as answers
from fleet.play.lab.models import Method, Study
from fleet.play.lab.shots import entrant, shot_odds
from fleet.play.lab.tasks import revive


class ForecastOrder(Terms):
    a = serializers.CharField(help_text="A fleet's id.")
    b = serializers.CharField(help_text="A fleet's id.")
    trials = serializers.IntegerField(min_value=1, max_value=services.MAX_TRIALS, default=1000)
    seed = serializers.IntegerField(
        min_value=0,
        max_value=MAX_SEED - services.MAX_TRIALS,
        required=False,
        help_text="Trial i is the battle with seed + i. The default is 1.",
    )


class CheckOrder(serializers.Serializer[Any]):
    """Give one of `design`, `fleet` and `faction`."""

    design = serializers.CharField(required=False, help_text="A design's id.")
    fleet = serializers.CharField(required=False, help_text="A fleet's id.")
    faction = serializers.CharField(required=False, help_text="A faction's id.")
    against = serializers.CharField(
        required=False, help_text="The id of a faction's rival. The default is each stock faction."
    )

    def validate(self, order: dict[str, str]) -> dict[str, str]:
        if len(order.keys() - {"against"}) != 1:
            raise serializers.ValidationError({"design": "give one of design, fleet and faction."})
        if "against" in order and "faction" not in order:
            raise serializers.ValidationError({"against": "only a faction's check has a rival."})
        return order


class FillOrder(serializers.Serializer[Any]):
    fleet = serializers.CharField(help_text="The id of one of the caller's fleets.")
    opponent = serializers.CharField(required=False, help_text="The default is a varied field.")
    own_only = Flag(default=False, help_text="Leave out stock designs.")


class Choice(serializers.Serializer[Any]):
    suggestion = serializers.IntegerField(min_value=0, help_text="Its `number`.")


class Combatant(serializers.Serializer[Any]):
    design = serializers.CharField(help_text="A design's id.")
    skill = serializers.CharField(required=False, help_text="The rank of a plain crew.")
    pilot = serializers.CharField(required=False, help_text="A pilot's id, in place of `skill`.")
    faction = serializers.CharField(required=False, help_text="A faction's id.")


class Shot(serializers.Serializer[Any]):
    attacker = Combatant()
    target = Combatant()
    weapon = serializers.IntegerField(min_value=0, default=0, help_text="Its place on the design.")
    situation = serializers.DictField(default=dict, help_text="The game's situation fields.")


def _visible_fleet(user: User, pk: str) -> Fleet:
    return Fleet.objects.whole().visible_to(user).find(pk)


class Studies(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Study]):
    queryset = Study.objects.none()
    lookup_value_regex = ID_PATTERN
    methods: ClassVar[tuple[Method, ...]]

    def get_queryset(self) -> QuerySet[Study]:
        return Study.objects.owned_by(self.request.user).filter(method__in=self.methods)

    def get_object(self) -> Study:
        revive(study := super().get_object())
        return study

    def started(self, study: Study) -> Response:
        return Response(self.get_serializer(study).data, status=201)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop it, if it is still running."""
        services.cancel_study(user=caller(request), study=self.get_object())
        return self.retrieve(request)


class Forecasts(Studies):
    """Many battles between two fleets, simulated with computer commanders."""

    methods, serializer_class = (Method.FORECAST,), answers.ForecastSerializer

    @extend_schema(request=ForecastOrder, responses={201: answers.ForecastSerializer})
    def create(self, request: Request) -> Response:
        user, order = caller(request), read_terms(ForecastOrder, request)
        order |= {side: _visible_fleet(user, order[side]) for side in ("a", "b")}
        return self.started(services.start_forecast(user=user, **order))


class BalanceChecks(Studies):
    """Whether a design, a fleet or a faction is fairly priced, for computer commanders."""

    methods = (Method.CHECK, Method.FLEET, Method.FACTION)
    serializer_class = answers.BalanceCheckSerializer

    @extend_schema(request=CheckOrder, responses={201: answers.BalanceCheckSerializer})
    def create(self, request: Request) -> Response:
        user, order = caller(request), read_body(CheckOrder, request)
        if "design" in order:
            design = Design.objects.visible_to(user).find(order["design"])
            study = services.start_check(user=user, rules=design.rules, design=design.snapshot())
        elif "fleet" in order:
            fleet = _visible_fleet(user, order["fleet"])
            study = services.start_fleet_check(user=user, fleet=fleet)
        else:
            named = {key: Faction.objects.visible_to(user).find(pk) for key, pk in order.items()}
            study = factions.start_faction_check(user=user, **named)
        return self.started(study)


class Fills(Studies):
    """Ways to spend a fleet's remaining points, ranked by computer commanders."""

    methods, serializer_class = (Method.FILL,), answers.FillSerializer

    @extend_schema(request=FillOrder, responses={201: answers.FillSerializer})
    def create(self, request: Request) -> Response:
        user, order = caller(request), read_body(FillOrder, request)
        order |= {key: _visible_fleet(user, order[key]) for key in order.keys() - {"own_only"}}
        return self.started(services.start_fill(user=user, **order))

    @extend_schema(request=Choice, responses={204: None})
    @action(detail=True, methods=["post"])
    def apply(self, request: Request, pk: str) -> Response:
        """Add a suggestion's ships to the fleet, unless it has changed since."""
        study = self.get_object()
        number = read_body(Choice, request)["suggestion"]
        services.apply_filling(user=caller(request), study=study, number=number)
        return Response(status=204)


def _entrant(user: User, rules: RuleSet, side: Side, given: dict[str, str]) -> Entrant:
    design = Design.objects.visible_to(user).find(given["design"])
    pilot = Pilot.objects.owned_by(user).find(given["pilot"]) if "pilot" in given else None
    faction = None
    if "faction" in given:
        faction = Faction.objects.visible_to(user).find(given["faction"]).as_seen_by(user)
    return entrant(rules, side, design, pilot or given.get("skill", ""), faction)


class ExactOdds(APIView):
    @extend_schema(request=Shot, responses=answers.OddsSerializer)
    def post(self, request: Request) -> Response:
        """The exact odds of one attack. Nothing is stored."""
        user, shot = caller(request), read_body(Shot, request)
        rules = Design.objects.visible_to(user).find(shot["attacker"]["design"]).rules
        attacker = _entrant(user, rules, "a", shot["attacker"])
        target = _entrant(user, rules, "b", shot["target"])
        odds = shot_odds(rules, attacker, shot["weapon"], target, shot["situation"])
        return Response(answers.OddsSerializer(odds).data)


router = SimpleRouter()
router.register("forecasts", Forecasts, "forecast")
router.register("balance-checks", BalanceChecks, "balance-check")
router.register("fills", Fills, "fill")
urlpatterns = [*router.urls, path("odds/", ExactOdds.as_view(), name="odds")]
