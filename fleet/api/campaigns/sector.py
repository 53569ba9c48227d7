"""A sector's routes: its map, editing it, computer rivals and teams. Attacks are fixtures."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fleet.api.campaigns.shapes import EntrySerializer, Shape, Text, WithMission
from fleet.api.plumbing import caller, read_body
from fleet.campaigns.formats.sector import mapping, players
from fleet.campaigns.formats.sector.state import Sector, sector_of
from fleet.campaigns.models import (
    MAX_INCOME,
    MAX_SECTOR_PLAYERS,
    MAX_SYSTEM_NAME,
    Campaign,
    Entry,
    System,
)
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.season.boons import BOONS


class SystemChanges(WithMission):
    name = Text(MAX_SYSTEM_NAME)
    income = serializers.IntegerField(min_value=0, max_value=MAX_INCOME)
    boon = serializers.ChoiceField(list(BOONS), allow_null=True)
    scenario = Text()
    defence = serializers.IntegerField(
        min_value=mapping.LEAST_DEFENCE,
        max_value=mapping.MOST_DEFENCE,
        help_text="Its garrison, in percent of the attacker's points.",
    )


class StarSystem(SystemChanges):
    id = serializers.CharField()
    holder = serializers.CharField(allow_null=True, help_text="An entry's id.")
    home = serializers.BooleanField()
    neighbours = serializers.ListField(child=serializers.CharField())
    x = serializers.IntegerField()
    y = serializers.IntegerField()


class Power(Shape):
    entries = serializers.ListField(child=serializers.CharField(), source="members")
    influence = serializers.IntegerField()
    systems = serializers.IntegerField()


class StarMap(Shape):
    round = serializers.IntegerField(help_text="0 before the first has started.")
    seed = serializers.IntegerField()
    systems = StarSystem(many=True, help_text="Empty until the map is drawn.")
    powers = Power(many=True, help_text="Each team, and each player who has none, best first.")
    targets = serializers.ListField(
        child=serializers.CharField(), help_text="The systems that the caller can attack now."
    )


class RedrawOrder(Shape):
    players = serializers.IntegerField(
        min_value=1,
        max_value=MAX_SECTOR_PLAYERS,
        required=False,
        help_text="The default is those who have entered.",
    )
    seed = serializers.IntegerField(min_value=0, max_value=mapping.MAX_SEED, required=False)


class TeamOrder(Shape):
    team = Text(allow_blank=True, help_text="Blank leaves a team.")


def _systems(sector: Sector) -> list[dict[str, object]]:
    war = sector.war
    return [
        {
            **{name: getattr(star, name) for name in star.__struct_fields__},
            "id": sector.ids[star.number],
            "boon": star.boon or None,
            "holder": war.holders.get(star.number),
            "home": war.is_home(star.number),
            "neighbours": [sector.ids[other] for other in star.lanes],
        }
        for star in war.stars
    ]


def _map(request: Request, pk: str, status: int = 200) -> Response:
    mapping.require_sector(campaign := Campaign.objects.find_visible(request, pk))
    sector = sector_of(campaign)
    waiting = [] if campaign.finished else sector.still_to_attack
    own = [entry.pk for entry in waiting if entry.is_held_by(request.user)]
    drawn = {
        "round": sector.war.round,
        "seed": campaign.map_seed,
        "systems": _systems(sector),
        "powers": sector.blocs,
        "targets": [sector.ids[number] for entry in own for number in sector.war.targets(entry)],
    }
    return Response(StarMap(drawn).data, status=status)


def _organised(request: Request, pk: str) -> Campaign:
    require_organiser(caller(request), campaign := Campaign.objects.find_visible(request, pk))
    return campaign


class MapView(APIView):
    @extend_schema(responses=StarMap)
    def get(self, request: Request, pk: str) -> Response:
        """A sector's systems, and who holds them."""
        return _map(request, pk)

    @extend_schema(request=RedrawOrder, responses={201: StarMap})
    def post(self, request: Request, pk: str) -> Response:
        """Draw the map, or draw it again, before the first round."""
        campaign, order = _organised(request, pk), read_body(RedrawOrder, request)
        mapping.redraw(user=caller(request), campaign=campaign, **order)
        return _map(request, pk, 201)


class SystemView(APIView):
    @extend_schema(request=SystemChanges, responses=StarSystem)
    def patch(self, request: Request, pk: str) -> Response:
        """Rename a system or change what it gives, before the first round."""
        system = System.find_visible(user := caller(request), pk)
        require_organiser(user, system.campaign)
        changes = read_body(SystemChanges, request, True)
        mapping.edit_system(
            user=user,
            system=system,
            revision=None,
            **{k: "" if v is None else v for k, v in changes.items()},
        )
        return Response(StarSystem(_systems(sector_of(system.campaign))[system.number]).data)


class RivalsView(APIView):
    @extend_schema(request=None, responses={201: EntrySerializer})
    def post(self, request: Request, pk: str) -> Response:
        """Add a player whom the computer runs."""
        rival = players.add_rival(user=caller(request), campaign=_organised(request, pk))
        return Response(EntrySerializer(rival, context={"request": request}).data, status=201)


class TeamView(APIView):
    @extend_schema(request=TeamOrder, responses=EntrySerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Join the team of that name, before the entry has a home."""
        entry = Entry.find_visible(user := caller(request), pk)
        players.join_team(user=user, entry=entry, **read_body(TeamOrder, request))
        entry.refresh_from_db()
        return Response(EntrySerializer(entry, context={"request": request}).data)


urlpatterns = [
    path("campaigns/<id:pk>/map/", MapView.as_view(), name="campaign-map"),
    path("campaigns/<id:pk>/rivals/", RivalsView.as_view(), name="campaign-rivals"),
    path("systems/<id:pk>/", SystemView.as_view(), name="system-detail"),
    path("entries/<id:pk>/team/", TeamView.as_view(), name="entry-team"),
]
