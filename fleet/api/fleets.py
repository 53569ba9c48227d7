from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from battles.engine.core.errors import naming
from battles.engine.core.fleet import MAX_POINTS, MAX_SHIPS, Doctrine
from battles.engine.core.fleetfile import Json, clean_name, read_doctrine, write_fleet
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import read_fleet
from fleet.accounts.models import User
from fleet.api.plumbing import caller
from fleet.api.shapes import body, described, ref
from fleet.api.things import ThingViewSet
from fleet.designs.models import Design
from fleet.factions.models import Faction
from fleet.lists.models import Fleet
from fleet.lists.services import create_fleet, import_fleet, update_fleet
from fleet.lists.ships import replace_ships
from fleet.roster.models import Pilot


class ShipBody(serializers.Serializer[Any]):
    design = serializers.CharField()
    crew = serializers.DictField(child=serializers.CharField(), default=dict)


class FleetBody(serializers.Serializer[Any]):
    name = serializers.CharField()
    faction = serializers.CharField(allow_null=True, default=None)
    points_limit = serializers.IntegerField(
        min_value=0, max_value=MAX_POINTS, allow_null=True, default=None
    )
    doctrine = serializers.DictField(default=dict)
    ships = serializers.ListField(child=ShipBody(), max_length=MAX_SHIPS, default=list)


@described("Fleet")
class FleetViewSet(ThingViewSet):
    """The caller's fleets. An illegal one is kept as a draft, with its problems."""

    model = Fleet

    def things(self) -> Any:
        return Fleet.objects.whole()

    def content(self, thing: Fleet) -> Json:
        return {
            "name": thing.name,
            "faction": thing.faction_id,
            "points_limit": thing.points_limit,
            "doctrine": asdict(Doctrine(**thing.doctrine)),
            "ships": [
                {
                    "design": ship.design_id,
                    "crew": {role: pilot.pk for role, pilot in ship.crew.items()},
                    "points": bill.points,
                }
                for ship, bill in zip(thing.ships.all(), thing.appraisal.bills, strict=True)
            ],
        }

    def verdict(self, thing: Fleet) -> Json:
        appraisal = thing.appraisal
        return {
            "points": appraisal.points,
            "legal": appraisal.legal,
            "problems": appraisal.problems,
        }

    def save(self, user: User, rules: RuleSet, body: Json, thing: Any, revision: int | None) -> Any:
        form = FleetBody(data=body)
        form.is_valid(raise_exception=True)
        given = form.validated_data
        with naming("name"):
            name = clean_name(given["name"])
        settings = {
            "name": name,
            "faction": given["faction"] and Faction.objects.visible_to(user).find(given["faction"]),
            "points_limit": given["points_limit"],
            "doctrine": read_doctrine(given["doctrine"]),
        }
        if thing:
            fleet = update_fleet(user=user, fleet=thing, revision=revision, **settings)
        else:
            fleet = create_fleet(user=user, game=rules.key, **settings)
        designs, pilots = Design.objects.visible_to(user), Pilot.objects.owned_by(user)
        crewed = [
            (
                designs.find(ship["design"]),
                {role: pilots.find(pk) for role, pk in ship["crew"].items()},
            )
            for ship in given["ships"]
        ]
        replace_ships(user=user, fleet=fleet, crewed=crewed)
        return fleet

    @extend_schema(request=body("FleetFile"), responses={201: ref("Fleet")})
    @action(["post"], detail=False, url_path="import", url_name="import")
    def import_file(self, request: Request) -> Response:
        """Store a fleet file, with its faction, designs and pilots."""
        fleet = import_fleet(user=caller(request), content=read_fleet(request.data))
        return Response(self.represent(self.own(fleet.pk)), status=201)

    @extend_schema(responses={200: ref("FleetFile")})
    @action(["get"], detail=True)
    def export(self, request: Request, pk: str) -> Response:
        """The fleet as a fleet file."""
        return Response(write_fleet(self.visible(pk).snapshot()))
