from typing import Any

import msgspec
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from battles.engine.core.fleet import SIDES, Side
from battles.engine.registry import find_game
from battles.ownership import ID_PATTERN
from fleet.api import match_shapes as shapes
from fleet.api.plumbing import Conflict, caller, read_body
from fleet.api.shapes import ref
from fleet.api.terms import read_terms
from fleet.campaigns.models import Fixture
from fleet.collection.fleets.models import Fleet
from fleet.play.matches import playing, starting
from fleet.play.matches.advancing import OutOfTurn
from fleet.play.matches.fixtures import fly_fixture
from fleet.play.matches.models import Match
from fleet.play.matches.people import Person
from fleet.play.matches.replaying import Position, Row, Unplayable, replay, rows_of

ONE_MATCH = {200: shapes.MatchReply}
IN_TURN = {**ONE_MATCH, 409: ref("Refusal")}
NOTHING_SEEN: dict[str, Any] = {"events": [], "decision": None, "hand": [], "take_back": None}


def _mission_for(match: Match, sides: list[Side]) -> dict[str, Any] | None:
    file: dict[str, Any] | None = msgspec.json.decode(match.mission_file or "null")
    for side in SIDES:
        if file and side not in sides:
            file.get(side, {}).pop("briefing", None)
    return file


class MatchViewSet(viewsets.GenericViewSet[Match]):
    """The battles that the caller plays, by answering each decision."""

    serializer_class = shapes.MatchReply
    lookup_value_regex = ID_PATTERN

    @property
    def person(self) -> Person:
        return Person(caller(self.request))

    def get_queryset(self) -> QuerySet[Match]:
        if not self.request.user.is_authenticated:
            return Match.objects.none()
        return Match.objects.played_by(self.person).with_players()

    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(Conflict(str(exc)) if isinstance(exc, OutOfTurn) else exc)

    def _own(self, pk: str) -> Match:
        return Match.objects.played_by(self.person).with_players().find(pk)

    def _fleet(self, pk: str | None) -> Fleet | None:
        return None if pk is None else Fleet.objects.whole().visible_to(self.request.user).find(pk)

    def _shown(
        self, match: Match, position: Position | None = None, rows: list[Row] | None = None
    ) -> dict[str, Any]:
        sides = match.sides_of(self.person)
        try:
            seen = (
                self._seen(position or replay(match, rows=rows)) if match.replays else NOTHING_SEEN
            )
        except Unplayable:
            seen = NOTHING_SEEN
        return {
            "id": match.pk,
            "url": self.request.build_absolute_uri(match.get_absolute_url()),
            "game": match.game,
            "rules_version": match.rules_version,
            "scenario": match.scenario,
            "mission": _mission_for(match, sides),
            "opponent": match.opponent,
            "status": match.status,
            "invite": match.invite if match.is_waiting and match.invite else None,
            "waiting_for": list(match.turn),
            "winner": match.winner or None,
            "battle": match.battle_id,
            "hints": match.hints,
            "note": match.left_out,
            "standing_orders": match.sides[sides[0]].standing_orders,
            "created": serializers.DateTimeField().to_representation(match.created),
            "side": sides[0],
            **seen,
        }

    def _seen(self, position: Position) -> dict[str, Any]:
        side = position.side_for(self.person)
        assert side, "it is the caller's match"
        sight, undone = (
            position.progress.seen_by(side),
            playing.takeable(position, self.person, side),
        )
        prompts = (asked.describe(n, with_spread=True) for n, asked in sight.questions.items())
        return {
            "side": side,
            "events": sight.events,
            "decision": msgspec.to_builtins(next(prompts, None)),
            "hand": [card.name for card in sight.hand],
            "take_back": undone[0] if undone else None,
        }

    def _after(self, position: Position) -> Response:
        return Response(self._shown(position.match, position))

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.get_queryset()) or []
        rows = rows_of(page)
        return self.get_paginated_response([self._shown(each, rows=rows[each.pk]) for each in page])

    @extend_schema(request=shapes.MatchOrder, responses={201: shapes.MatchReply})
    def create(self, request: Request) -> Response:
        """Start a battle, in which the caller flies `a` unless they ask for side `b`."""
        given = read_terms(shapes.MatchOrder, request)
        a, b = self._fleet(given.pop("a")), self._fleet(given.pop("b", None))
        assert a, "it is required"
        rules = find_game(a.game, given.pop("rules_version", None))
        match = starting.start(person=self.person, rules=rules, a=a, b=b, **given)
        return Response(self._shown(match), status=201)

    @extend_schema(request=shapes.MatchFixture, responses=ONE_MATCH)
    @action(["post"], detail=False)
    def fixture(self, request: Request) -> Response:
        """Offer to fly a campaign's fixture, or accept the other player's offer."""
        user, given = caller(request), read_body(shapes.MatchFixture, request)
        fixture = Fixture.find_visible(user, given["fixture"])
        return Response(self._shown(fly_fixture(user=user, fixture=fixture)))

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(self._shown(self._own(pk)))

    @extend_schema(request=shapes.MatchPreferences, responses=ONE_MATCH)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Set the caller's standing orders, or agree to hints."""
        match, given = self._own(pk), read_body(shapes.MatchPreferences, request)
        return Response(
            self._shown(playing.set_preferences(person=self.person, match=match, **given))
        )

    @extend_schema(request=shapes.MatchInvitation, responses=ONE_MATCH)
    @action(["post"], detail=True)
    def join(self, request: Request, pk: str) -> Response:
        """Take up an invitation, and fly the side that is open."""
        given = read_body(shapes.MatchInvitation, request)
        match, fleet = starting.find_invited(pk, given["invite"]), self._fleet(given.get("fleet"))
        return Response(self._shown(starting.join(person=self.person, match=match, fleet=fleet)))

    @extend_schema(request=None, responses=ONE_MATCH)
    @action(["post"], detail=True)
    def accept(self, request: Request, pk: str) -> Response:
        """Agree to a rematch, or to flying a campaign's fixture."""
        return Response(self._shown(starting.accept(person=self.person, match=self._own(pk))))

    @extend_schema(request=shapes.MatchAnswer, responses=IN_TURN)
    @action(["post"], detail=True)
    def answers(self, request: Request, pk: str) -> Response:
        """Answer a decision. 409 if its number was answered otherwise, or is not the caller's."""
        match, given = self._own(pk), read_body(shapes.MatchAnswer, request)
        answers = {given["number"]: given["answer"]}
        return self._after(playing.answer(person=self.person, match=match, answers=answers))

    @extend_schema(responses={200: shapes.MatchAnswer, 409: ref("Refusal")})
    @action(["get"], detail=True)
    def hint(self, request: Request, pk: str) -> Response:
        """What the standard commander would answer. 403 where hints are off."""
        hints = playing.hints(person=self.person, match=self._own(pk))
        number, hint = next(iter(hints.items()))
        return Response({"number": number, "answer": hint.offer.answer})

    @extend_schema(request=shapes.MatchMove, responses=IN_TURN)
    @action(["post"], detail=True, url_path="take-back")
    def take_back(self, request: Request, pk: str) -> Response:
        """Undo the answer whose number the battle gives as `take_back`."""
        match, given = self._own(pk), read_body(shapes.MatchMove, request)
        return self._after(playing.take_back(person=self.person, match=match, **given))

    @extend_schema(request=None, responses=IN_TURN)
    @action(["post"], detail=True)
    def finish(self, request: Request, pk: str) -> Response:
        """Have the standard commander fly the caller's side from here on."""
        return self._after(playing.finish_for_me(person=self.person, match=self._own(pk)))

    @extend_schema(request=None, responses=ONE_MATCH)
    @action(["post"], detail=True)
    def resign(self, request: Request, pk: str) -> Response:
        """Concede, or call off a battle that has not begun."""
        return Response(self._shown(playing.resign(person=self.person, match=self._own(pk))))

    @extend_schema(request=None, responses=ONE_MATCH)
    @action(["post"], detail=True)
    def rematch(self, request: Request, pk: str) -> Response:
        """The next battle between the same fleets and players."""
        return Response(self._shown(starting.rematch(person=self.person, match=self._own(pk))))
