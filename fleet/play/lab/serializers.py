"""The lab's findings as the API gives them."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from fleet.play.lab.models import Method, Study

SOURCE = "These figures come from computer commanders, not from people at a table."


def _interval(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.FloatField(), help_text="At 95%.", **kwargs)


class ScoreSerializer(serializers.Serializer[Any]):
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    draws = serializers.IntegerField()
    share = serializers.FloatField(help_text="Of the decided battles.")
    interval = _interval()


class ShipFiguresSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="berth.id")
    design = serializers.CharField(source="berth.design")
    pilot = serializers.CharField(source="berth.pilot")
    survival = serializers.FloatField()
    escapes = serializers.FloatField()
    kills = serializers.FloatField(help_text="For each battle.")


class ExampleSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="`win`, `loss` or `upset`.")
    seed = serializers.IntegerField()


class ScoringSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    side = serializers.CharField()
    share = serializers.FloatField(help_text="Of the battles, those in which that side scored it.")
    points = serializers.FloatField(help_text="Its victory points in an average battle.")


class OutlookSerializer(serializers.Serializer[Any]):
    trials = serializers.IntegerField(help_text="Those fought so far.")
    a = serializers.IntegerField(source="a.count")
    b = serializers.IntegerField(source="b.count")
    draws = serializers.IntegerField(source="draw.count")
    interval = _interval(source="a.interval")
    ships = ShipFiguresSerializer(many=True)
    examples = ExampleSerializer(many=True)
    objectives = ScoringSerializer(many=True, source="scorings")


class FindingSerializer(serializers.Serializer[Any]):
    verdict = serializers.CharField(help_text="`cheap`, `fair`, `dear` or `unclear`.")
    score = ScoreSerializer(help_text="At equal points.")
    price_error = serializers.FloatField(
        source="error",
        help_text="The share of extra points that evens it up: its rivals’ if above 0, its own if "
        "below. Within 0.15 is fair.",
    )
    price_error_range = _interval(source="error_range")
    price = serializers.IntegerField()
    suggested = serializers.IntegerField()
    suggested_range = serializers.ListField(child=serializers.IntegerField())
    beyond_reach = serializers.BooleanField(help_text="The true price is beyond the suggested one.")
    points = serializers.IntegerField(help_text="The whole fleet's, or all the copies'.")
    measured_points = serializers.IntegerField(source="measurement.measured_points")
    interval = serializers.ListField(
        source="measurement.interval", child=serializers.IntegerField(), help_text="At 95%."
    )
    battles = serializers.IntegerField(source="measurement.battles")


class PurchaseSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    design = serializers.CharField()
    skill = serializers.CharField()
    points = serializers.IntegerField(help_text="For each ship.")


class SuggestionSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    purchases = PurchaseSerializer(many=True)
    points = serializers.IntegerField(help_text="The whole fleet's, once filled.")
    score = ScoreSerializer()


class BuySerializer(serializers.Serializer[Any]):
    design = serializers.CharField(source="design_id")
    name = serializers.CharField(source="listing.name")
    points = serializers.IntegerField()
    finding = FindingSerializer(allow_null=True, help_text="For a fleet of its copies.")
    settled = serializers.BooleanField(help_text="Whether its battles are over.")
    advice = serializers.IntegerField(allow_null=True, help_text="The `adjust` to give it.")


class OptionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    ship = serializers.CharField(source="ship.listing.name", help_text="It was tried on this.")
    points = serializers.IntegerField()
    verdict = serializers.CharField(help_text="`cheap`, `fair` or `dear`; empty until it is tried.")


class StrongestSerializer(serializers.Serializer[Any]):
    purchases = PurchaseSerializer(many=True)
    points = serializers.IntegerField()
    finding = FindingSerializer(allow_null=True)


class MeetingSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    score = ScoreSerializer()


class FactionReportSerializer(serializers.Serializer[Any]):
    ships = BuySerializer(many=True)
    options = OptionSerializer(many=True)
    strongest = StrongestSerializer(allow_null=True)
    rivals = MeetingSerializer(many=True)
    battles = serializers.IntegerField()


class StudySerializer(serializers.ModelSerializer[Study]):
    url = serializers.HyperlinkedIdentityField(view_name="lab:study")
    percent = serializers.IntegerField()
    note = serializers.SerializerMethodField()

    class Meta:
        model = Study
        fields = [
            *("id", "url", "game", "rules_version", "title", "created"),
            *("status", "percent", "failure", "result", "note"),
        ]

    def get_note(self, study: Study) -> str:
        return f"{SOURCE} {study.left_out}".strip()


class ForecastSerializer(StudySerializer):
    result = OutlookSerializer(source="findings", allow_null=True)


class BalanceCheckSerializer(StudySerializer):
    result = serializers.SerializerMethodField()

    @extend_schema_field(
        PolymorphicProxySerializer(
            "CheckResult", [FindingSerializer, FactionReportSerializer], None, allow_null=True
        )
    )
    def get_result(self, study: Study) -> Any:
        shape = FactionReportSerializer if study.method == Method.FACTION else FindingSerializer
        return shape(found).data if (found := study.findings) else None


class FillSerializer(StudySerializer):
    result = SuggestionSerializer(source="findings", allow_null=True, many=True)


class DistributionSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    chances = serializers.DictField(child=serializers.FloatField())


class TableSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    head = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))


class OddsSerializer(serializers.Serializer[Any]):
    kill = serializers.FloatField()
    distributions = DistributionSerializer(many=True)
    tables = TableSerializer(many=True)
    note = serializers.CharField()
