"""The bodies and replies of the routes for matches."""

from typing import Any

from rest_framework import serializers

from battles.engine.core.fleet import SIDES
from fleet.api.plumbing import Flag
from fleet.api.terms import Terms
from fleet.play.matches.forms import COMMANDERS
from fleet.play.matches.models import Match


class MatchOrder(Terms):
    a = serializers.CharField(help_text="The id of a fleet: the caller's own, stock or public.")
    b = serializers.CharField(
        required=False, allow_null=True, help_text="The other fleet. An invited friend brings one."
    )
    opponent = serializers.ChoiceField(Match.Opponent.values)
    commander = serializers.ChoiceField([key for key, _ in COMMANDERS], required=False)
    side = serializers.ChoiceField(
        SIDES, required=False, help_text="The side that the caller flies. `b` needs both fleets."
    )
    rules_version = serializers.CharField(required=False, allow_null=True)


class MatchInvitation(serializers.Serializer[Any]):
    invite = serializers.CharField()
    fleet = serializers.CharField(required=False, help_text="Unless the host has chosen both.")


class MatchFixture(serializers.Serializer[Any]):
    fixture = serializers.CharField()


class MatchMove(serializers.Serializer[Any]):
    number = serializers.IntegerField()


class MatchAnswer(MatchMove):
    answer = serializers.JSONField(allow_null=True)


class MatchPreferences(serializers.Serializer[Any]):
    standing_orders = serializers.ListField(child=serializers.CharField(), required=False)
    hints = Flag(required=False, help_text="Between people, they are on once both agree.")


class DecisionOption(serializers.Serializer[Any]):
    answer = serializers.JSONField()
    label = serializers.CharField()  # type: ignore[assignment]
    detail = serializers.CharField(required=False)
    odds = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="Exact fractions, such as 7/12."
    )


class MatchDecision(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    kind = serializers.CharField()
    prompt = serializers.CharField()
    rule = serializers.CharField()
    ship = serializers.CharField(allow_blank=True)
    notes = serializers.ListField(child=serializers.CharField())
    options = DecisionOption(
        many=True, help_text="For a path, a plan or a place, any other legal answer is taken too."
    )


class MatchReply(serializers.Serializer[Any]):
    id = serializers.CharField()
    url = serializers.CharField()
    game = serializers.CharField()
    rules_version = serializers.CharField()
    scenario = serializers.CharField()
    mission = serializers.DictField(
        allow_null=True, help_text="Its mission file, without the other side's briefing."
    )
    opponent = serializers.ChoiceField(Match.Opponent.values)
    status = serializers.ChoiceField(Match.Status.values)
    invite = serializers.CharField(allow_null=True)
    side = serializers.ChoiceField(SIDES, help_text="In a hot seat, the side that has to move.")
    waiting_for = serializers.ListField(child=serializers.ChoiceField(SIDES))
    events = serializers.ListField(
        child=serializers.DictField(), help_text="The report's, less what the caller may not know."
    )
    hand = serializers.ListField(child=serializers.CharField())
    decision = MatchDecision(allow_null=True)
    take_back = serializers.IntegerField(allow_null=True)
    hints = serializers.BooleanField()
    note = serializers.CharField(help_text="Names any plain-text rules, which are left out.")
    standing_orders = serializers.ListField(child=serializers.CharField())
    winner = serializers.ChoiceField(SIDES, allow_null=True)
    battle = serializers.CharField(allow_null=True, help_text="Both players can read its report.")
    created = serializers.DateTimeField()
