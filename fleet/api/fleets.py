from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from battles.engine.core.army_lists.file import ArmyReader
from battles.engine.core.errors import naming
from battles.engine.core.fleet import MAX_POINTS, MAX_SHIPS, Doctrine
from battles.engine.core.fleetfile import read_doctrine, write_fleet
from battles.engine.core.nodes import Json, clean_name
from battles.engine.core.own_traits.file import spread
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import read_fleet
from fleet.accounts.models import User
from fleet.api.plumbing import caller
from fleet.api.shapes import body, described, ref
from fleet.api.things import ThingViewSet
from fleet.collection.army_lists.models import Edition
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.loading import with_ships
from fleet.collection.fleets.loadouts import set_refit
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import create_fleet, import_fleet, set_edition, update_fleet
from fleet.collection.fleets.ships import designs_for, replace_ships
from fleet.collection.pilots.models import Pilot


class ShipBody(serializers.Serializer[Any]):
    design = serializers.CharField()
    crew = serializers.DictField(child=serializers.CharField(), default=dict)
    refit = serializers.DictField(required=False)


class FleetBody(serializers.Serializer[Any]):
    name = serializers.CharField()
    faction = serializers.CharField(allow_null=True, default=None)
    edition = serializers.CharField(allow_null=True, required=False)
    points_limit = serializers.IntegerField(
        min_value=0, max_value=MAX_POINTS, allow_null=True, default=None
    )
    doctrine = serializers.DictField(default=dict)
    ships = serializers.ListField(child=ShipBody(), max_length=MAX_SHIPS, default=list)


def _set_ships(user: User, fleet: Fleet, ships: list[Json]) -> None:
    """A ship that stays, and whose refit is not mentioned, keeps it.

    A refit may name the own traits of the fleet's list by their keys, without defining them.
    """
    listed = {"own_traits": fleet.edition.content.get("own_traits", []) if fleet.edition else []}
    designs = designs_for(user, fleet, [ship["design"] for ship in ships])
    pilots = Pilot.objects.owned_by(user).find_all(pk for s in ships for pk in s["crew"].values())
    crewed = [
        (designs[ship["design"]], {role: pilots[pk] for role, pk in ship["crew"].items()})
        for ship in ships
    ]
    rows, reader = replace_ships(user=user, fleet=fleet, crewed=crewed), ArmyReader(fleet.rules)
    for place, (row, ship) in enumerate(zip(rows, ships, strict=True)):
        if "refit" in ship:
            refit = spread(fleet.rules, listed | ship["refit"])
            set_refit(row, reader.refit(refit, f"ships[{place}].refit"))


@described("Fleet")
class FleetViewSet(ThingViewSet):
    """The caller's fleets. An illegal one is kept as a draft, with its problems."""

    model = Fleet

    def things(self) -> Any:
        return Fleet.objects.whole()

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(
            Fleet.objects.owned_by(request.user).select_related("faction")
        )
        return self.get_paginated_response(list(map(self.represent, with_ships(page or []))))

    def retrieve(self, request: Request, pk: str) -> Response:
        fleet = Fleet.objects.select_related("faction", "owner").find_visible(request, pk)
        return Response(self.represent(*with_ships([fleet])))

    def content(self, thing: Fleet) -> Json:
        return {
            "name": thing.name,
            "faction": thing.faction_id,
            "edition": thing.edition_id,
            "points_limit": thing.points_limit,
            "doctrine": asdict(Doctrine(**thing.doctrine)),
            "ships": [
                {
                    "design": ship.design_id,
                    "crew": {role: pilot.pk for role, pilot in ship.crew.items()},
                    **({"refit": ship.refit} if ship.refit else {}),
                    "points": bill.points,
                }
                for ship, bill in zip(thing.crewed_ships, thing.totals.bills, strict=True)
            ],
        }

    def verdict(self, thing: Fleet) -> Json:
        appraisal, before = thing.totals, thing.former_price
        return {
            "points": appraisal.points,
            "former_price": before and asdict(before),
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
        edition, key = self._edition(user, given, thing), self.request.GET.get("key", "")
        if not thing:
            fleet = create_fleet(user=user, game=rules.key, edition=edition, key=key, **settings)
        else:
            moves_only = (
                edition != thing.edition and body.get("ships") == self.content(thing)["ships"]
            )
            update_fleet(user=user, fleet=thing, revision=revision, **settings)
            set_edition(
                user=user, fleet=thing, edition=edition, faction=settings["faction"], key=key
            )
            fleet = thing.locked_for(user)
            if moves_only:
                return fleet
        _set_ships(user, fleet, given["ships"])
        return fleet

    def _edition(self, user: User, given: Json, fleet: Fleet | None) -> Edition | None:
        """A body that does not mention it leaves it as it is."""
        if "edition" not in given:
            return fleet.edition if fleet else None
        key = self.request.GET.get("key") or (fleet.edition_key if fleet else "")
        return Edition.objects.find_for(user, given["edition"], key) if given["edition"] else None

    @extend_schema(request=body("FleetFile"), responses={201: ref("Fleet")})
    @action(["post"], detail=False, url_path="import", url_name="import")
    def import_file(self, request: Request) -> Response:
        """Store a fleet file, with its faction, designs and pilots."""
        fleet = import_fleet(user=caller(request), content=read_fleet(request.data))
        return Response(self.represent(self.visible(fleet.pk)), status=201)

    @extend_schema(responses={200: ref("FleetFile")})
    @action(["get"], detail=True)
    def export(self, request: Request, pk: str) -> Response:
        """The fleet as a fleet file."""
        return Response(write_fleet(self.visible(pk).snapshot()))
