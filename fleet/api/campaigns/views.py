"""Campaigns, and the router that holds them and their parts."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from battles.engine.core.errors import BadInput
from battles.ownership import ID_PATTERN
from fleet.api.campaigns import shapes
from fleet.api.campaigns.parts import Entries, Fixtures, Results
from fleet.api.campaigns.replies import AnyShape, answer, telling_of
from fleet.api.plumbing import Conflict, caller, read_body
from fleet.api.shapes import ref
from fleet.campaigns.entries import guests, joining
from fleet.campaigns.entries.namesakes import GuestOfThatName
from fleet.campaigns.fixtures import arranging, engine_queue
from fleet.campaigns.formats.sector import attacks
from fleet.campaigns.models import Campaign, Entry
from fleet.campaigns.organising import running
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.recompute import standings_of
from fleet.campaigns.results import reporting
from fleet.campaigns.results.matching import MayBeRepeat
from fleet.campaigns.rounds import starting
from fleet.clubs.members.models import Club
from fleet.clubs.seasons import opening
from fleet.collection.fleets.models import Fleet
from fleet.sharing.services import share


def _once(shape: AnyShape) -> dict[int, AnyShape]:
    """A request that is safe to repeat: 201 the first time, and 200 after that."""
    return {201: shape, 200: shape}


class Campaigns(mixins.ListModelMixin, viewsets.GenericViewSet[Campaign]):
    """Those that the caller or their clubs run or play in. A public one can be read by its id."""

    queryset = Campaign.objects.none()
    serializer_class = shapes.CampaignSerializer
    lookup_value_regex = ID_PATTERN

    def get_queryset(self) -> QuerySet[Campaign]:
        return Campaign.objects.with_member(self.request.user)

    def get_object(self) -> Campaign:
        return Campaign.objects.find_visible(self.request, self.kwargs["pk"])

    def organised(self) -> Campaign:
        require_organiser(caller(self.request), campaign := self.get_object())
        return campaign

    def shared(self, campaign: Campaign, visibility: str | None) -> Campaign:
        if visibility is None or visibility == campaign.visibility:
            return campaign
        if not campaign.is_owned_by(user := caller(self.request)):
            raise BadInput("only the campaign’s owner can change this.", field="visibility")
        share(user=user, thing=campaign, visibility=visibility)
        return Campaign.objects.find(campaign.pk)

    def club(self, pk: str | None) -> Club | None:
        return Club.objects.with_member(self.request.user).find(pk) if pk else None

    def move(self, campaign: Campaign, club_id: str | None) -> None:
        if club_id == campaign.club_id:
            return
        if club := self.club(club_id):
            opening.move_in(user=caller(self.request), club=club, campaign=campaign)
        else:
            opening.move_out(user=caller(self.request), campaign=campaign)

    def page_of(self, shape: AnyShape, things: QuerySet[Any]) -> Response:
        page, context = self.paginate_queryset(things), {"request": self.request}
        return self.get_paginated_response(shape(page, many=True, context=context).data)

    def create(self, request: Request) -> Response:
        """Open a campaign. With only a name, a game and a format, it takes any legal fleet."""
        wanted = read_body(shapes.CampaignSerializer, request)
        visibility, club = wanted.pop("visibility", None), self.club(wanted.pop("club_id", None))
        with transaction.atomic():
            if club:
                campaign = opening.open_campaign(user=caller(request), club=club, **wanted)
            else:
                campaign = running.create_campaign(user=caller(request), **wanted)
            campaign = self.shared(campaign, visibility)
        return answer(request, shapes.CampaignSerializer, campaign, new=True)

    def retrieve(self, request: Request, pk: str) -> Response:
        return answer(request, shapes.CampaignSerializer, self.get_object())

    def partial_update(self, request: Request, pk: str) -> Response:
        campaign, changes = self.organised(), read_body(shapes.CampaignSerializer, request, True)
        if changes.pop("game", campaign.game) != campaign.game:
            raise BadInput("a campaign cannot change its game.", field="game")
        if changes.pop("rules_version", campaign.rules_version) != campaign.rules_version:
            raise BadInput("an organiser moves this on the campaign’s page.", field="rules_version")
        with transaction.atomic():
            self.move(campaign, changes.pop("club_id", campaign.club_id))
            campaign = self.shared(campaign, changes.pop("visibility", None))
            campaign = running.update_campaign(user=caller(request), campaign=campaign, **changes)
        return answer(request, shapes.CampaignSerializer, campaign)

    @extend_schema(responses=shapes.Standings)
    @action(detail=True)
    def standings(self, request: Request, pk: str) -> Response:
        """Every entry, best first."""
        rows = standings_of(self.get_object())
        return answer(request, shapes.Standings, {"results": rows, "next": None})

    @extend_schema(responses=shapes.EntrySerializer(many=True))
    @action(detail=True)
    def entries(self, request: Request, pk: str) -> Response:
        rows = (
            self.get_object().entries.exclude(status=Entry.Status.GARRISON).select_related("user")
        )
        return self.page_of(shapes.EntrySerializer, rows)

    @extend_schema(
        request=shapes.EntryOrder, responses={**_once(shapes.EntrySerializer), 409: ref("Refusal")}
    )
    @entries.mapping.post
    def enter(self, request: Request, pk: str) -> Response:
        """Enter a fleet, which is pinned with its prices. Each user holds one entry.

        An organiser can enter a guest instead, with or without a fleet.
        """
        user, order = caller(request), read_body(shapes.EntryOrder, request)
        if "guest" in order:
            return self.enter_guest(order["guest"], order.get("fleet"))
        campaign = Campaign.objects.find(pk)
        if not joining.is_invited(user, campaign, order["invite"]):
            self.get_object()
        fleet = Fleet.objects.owned_by(user).find(order.pop("fleet"))
        try:
            entry, new = joining.enter(user=user, campaign=campaign, fleet=fleet, **order)
        except GuestOfThatName as doubt:
            raise Conflict(f'{doubt} If it is not, send "namesake": true.') from None
        return answer(request, shapes.EntrySerializer, entry, new)

    def enter_guest(self, name: str, fleet_id: str | None) -> Response:
        user, campaign = caller(self.request), self.organised()
        fleet = guests.fleets_for_guests(user).find(fleet_id) if fleet_id else None
        ((entry, new),) = guests.enter_guests(
            user=user, campaign=campaign, names=[name], fleet=fleet
        )
        return answer(self.request, shapes.EntrySerializer, entry, new)

    @extend_schema(request=shapes.RoundOrder, responses=_once(shapes.Round))
    @action(detail=True, methods=["post"])
    def rounds(self, request: Request, pk: str) -> Response:
        """Pair the next round, or read one that is already paired."""
        campaign, order = self.organised(), read_body(shapes.RoundOrder, request)
        new = starting.pair_round(user=caller(request), campaign=campaign, **order)
        pairings = starting.fixtures_of(campaign, order["number"])
        return answer(request, shapes.Round, {**order, "pairings": pairings}, new)

    @extend_schema(request=shapes.ResolveOrder, responses={202: shapes.Queued})
    @action(detail=True, methods=["post"])
    def resolve(self, request: Request, pk: str) -> Response:
        """Simulate the rest of a round, or whatever is overdue, in the background."""
        campaign, order = self.organised(), read_body(shapes.ResolveOrder, request)
        queued = engine_queue.resolve_all(user=caller(request), campaign=campaign, **order)
        return Response({"queued": queued}, status=202)

    @extend_schema(responses=shapes.FixtureSerializer(many=True))
    @action(detail=True)
    def fixtures(self, request: Request, pk: str) -> Response:
        return self.page_of(shapes.FixtureSerializer, self.get_object().fixtures.all())

    @extend_schema(request=shapes.ChallengeOrder, responses=_once(shapes.FixtureSerializer))
    @fixtures.mapping.post
    def challenge(self, request: Request, pk: str) -> Response:
        """Challenge someone on a ladder, or attack a system in a sector."""
        campaign, order = self.get_object(), read_body(shapes.ChallengeOrder, request)
        arrange = attacks.attack if "system" in order else arranging.challenge
        fixture, new = arrange(user=caller(request), campaign=campaign, **order)
        return answer(request, shapes.FixtureSerializer, fixture, new)

    @extend_schema(responses=shapes.ResultSerializer(many=True))
    @action(detail=True)
    def results(self, request: Request, pk: str) -> Response:
        return self.page_of(shapes.ResultSerializer, self.get_object().results.all())

    @extend_schema(
        request=shapes.ResultOrder,
        responses={**_once(shapes.ResultSerializer), 409: ref("Refusal")},
    )
    @results.mapping.post
    def report(self, request: Request, pk: str) -> Response:
        """Report a battle, or add to the report that it has. An organiser's counts at once."""
        campaign, told = self.get_object(), read_body(shapes.ResultOrder, request)
        game = {name: told[name] for name in ("a", "b", "key", "another")}
        game["fixture_id"] = told.get("fixture")
        if game["b"] is None:
            game["b"] = attacks.garrison_facing(campaign, game["a"], game["fixture_id"])
        try:
            result, new = reporting.report(
                user=caller(request), campaign=campaign, telling=telling_of(told), **game
            )
        except MayBeRepeat as doubt:
            raise Conflict(str(doubt)) from None
        return answer(request, shapes.ResultSerializer, result, new)


router = SimpleRouter()
router.register("campaigns", Campaigns, "campaign")
router.register("entries", Entries, "entry")
router.register("fixtures", Fixtures, "fixture")
router.register("results", Results, "result")
urlpatterns = router.urls
