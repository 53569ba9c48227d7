"""Factions, their draft army lists, and the editions that are published from those."""

from typing import IO, Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import parsers, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.errors import naming
from battles.engine.core.fleetfile import Reader, write_faction
from battles.engine.core.nodes import Json, clean_text
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import read_army
from battles.ownership import ID_PATTERN
from fleet.accounts.models import User
from fleet.api.plumbing import caller, read_body
from fleet.api.shapes import body, described, ref
from fleet.api.things import Options, ThingViewSet
from fleet.collection.army_lists.drafts import PARTS, parts_of, read_draft, save_draft
from fleet.collection.army_lists.editions import MAX_NOTE, copy_edition, import_army, publish
from fleet.collection.army_lists.models import Edition
from fleet.collection.army_lists.presentation import show_faction
from fleet.collection.factions.models import Faction
from fleet.collection.factions.services import create_faction, update_faction
from fleet.exchange.army_file import MOST_LISTED_BYTES, army_json


class ArmyParser(parsers.BaseParser):
    """An army list file may be larger than any other body."""

    media_type = "application/json"

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Any:
        return army_json(stream.read(MOST_LISTED_BYTES + 1))


class EditionShip(serializers.Serializer[Any]):
    design = serializers.CharField(help_text="The id by which a fleet of this edition names it.")
    name = serializers.CharField()
    points = serializers.IntegerField(help_text="With the usual crew and no options.")
    least = serializers.IntegerField()
    most = serializers.IntegerField(allow_null=True)
    per_points = serializers.IntegerField(allow_null=True)
    adjust = serializers.IntegerField(help_text="The percentage on its price, which `points` has.")


class EditionBody(serializers.Serializer[Any]):
    note = serializers.CharField(default="", allow_blank=True, help_text="For its followers.")


class EditionReply(serializers.Serializer[Any]):
    id = serializers.CharField()
    number = serializers.IntegerField()
    game = serializers.CharField()
    name = serializers.CharField()
    faction = serializers.CharField(source="faction_id", allow_null=True)
    created = serializers.DateTimeField()
    note = serializers.CharField()
    ships = serializers.SerializerMethodField()

    @extend_schema_field(EditionShip(many=True))
    def get_ships(self, edition: Edition) -> list[Json]:
        return [
            {"design": pk, "name": ship.name, "points": edition.points_of(ship)}
            | {key: getattr(ship, key) for key in ("least", "most", "per_points", "adjust")}
            for pk, ship in edition.listings.items()
        ]


class EditionSummary(serializers.Serializer[Any]):
    id = serializers.CharField()
    number = serializers.IntegerField()
    created = serializers.DateTimeField()


@described("Faction")
class FactionViewSet(ThingViewSet):
    """The caller's factions, with their drafts. One over its budget is kept as a draft."""

    model = Faction

    def things(self) -> Any:
        return Faction.objects.select_related("draft")

    def visible(self, pk: object) -> Any:
        return super().visible(pk).as_seen_by(self.request.user)

    def content(self, thing: Faction) -> Json:
        """Anyone but its owner is shown the faction as it was last published."""
        if thing.is_owned_by(self.request.user):
            parts = read_draft(thing).parts()
        else:
            shown = show_faction(self.request, thing)
            parts = parts_of(shown.army, shown.design_ids)
        return write_faction(thing.snapshot()) | parts

    def save(self, user: User, rules: RuleSet, body: Json, thing: Any, revision: int | None) -> Any:
        parts = {key: body.pop(key) for key in PARTS if key in body}
        content = Reader(rules).faction(body)
        if thing:
            faction = update_faction(user=user, faction=thing, content=content, revision=revision)
        else:
            faction = create_faction(user=user, game=rules.key, content=content)
        if parts:
            save_draft(user=user, faction=faction, parts=parts)
        return faction

    @extend_schema(request=EditionBody, responses={201: EditionReply})
    @action(["post"], detail=True, pagination_class=None)
    def editions(self, request: Request, pk: str) -> Response:
        """Publish the faction's draft as the next edition."""
        faction, has_body = self.own(pk), request.content_type.startswith("application/json")
        note = read_body(EditionBody, request)["note"] if has_body else ""
        with naming("note"):
            note = clean_text(note, MAX_NOTE, lines=True)
        edition = publish(user=caller(request), faction=faction, note=note)
        return Response(EditionReply(edition).data, status=201)

    @extend_schema(responses={200: EditionSummary(many=True)})
    @editions.mapping.get
    def list_editions(self, request: Request, pk: str) -> Response:
        """Its editions, newest first."""
        return Response(EditionSummary(self.visible(pk).editions.index(), many=True).data)

    @extend_schema(request=body("ArmyFile"), responses={201: ref("Faction")})
    @action(
        ["post"], detail=False, url_path="import", url_name="import", parser_classes=[ArmyParser]
    )
    def import_file(self, request: Request) -> Response:
        """Store a faction file as an unpublished faction."""
        faction = import_army(user=caller(request), army=read_army(request.data))
        return Response(self.represent(self.own(faction.pk)), status=201)

    @extend_schema(responses={200: ref("ArmyFile")})
    @action(["get"], detail=True)
    def export(self, request: Request, pk: str) -> Response:
        """The faction as a file: its owner's draft, or for others the latest edition."""
        return Response(write_army(show_faction(request, self.visible(pk)).army))


class EditionViewSet(viewsets.GenericViewSet[Edition]):
    """The editions of any faction that the caller can see, and those of their own fleets."""

    queryset = Edition.objects.none()
    serializer_class = EditionReply
    lookup_value_regex = ID_PATTERN
    metadata_class = Options

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(EditionReply(Edition.objects.find_visible(request, pk)).data)

    @extend_schema(responses={200: ref("ArmyFile")})
    @action(["get"], detail=True)
    def export(self, request: Request, pk: str) -> Response:
        """All of it, as a faction file."""
        return Response(Edition.objects.find_visible(request, pk).content)

    @extend_schema(request=None, responses={201: ref("Faction")})
    @action(["post"], detail=True)
    def copy(self, request: Request, pk: str) -> Response:
        """Make a faction of the caller's own, whose draft is all of this edition."""
        edition = Edition.objects.find_visible(request, pk)
        faction = copy_edition(user=caller(request), edition=edition)
        return Response(FactionViewSet(request=request).represent(faction), status=201)
