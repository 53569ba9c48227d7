"""What the campaign routes take and give."""

from typing import Any

from django.core.validators import RegexValidator
from django.db.models import BooleanField
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import DOCTRINE_FIELDS, MAX_NAME, MAX_SHIPS
from battles.engine.core.fleetfile import LINES_PATTERN, TEXT_PATTERN
from battles.engine.core.nodes import clean_text
from battles.engine.registry import GAMES
from fleet.api.plumbing import Flag, caller
from fleet.campaigns import models
from fleet.campaigns.entries import surcharges
from fleet.campaigns.formats import settings_of_formats
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.results.telling import FATES

Shape = serializers.Serializer[Any]


class Text(serializers.CharField):
    """Text that a page would accept too."""

    def __init__(self, most: int = MAX_NAME, *, lines: bool = False, **kwargs: Any) -> None:
        super().__init__(max_length=most, **kwargs)
        self.most, self.lines = most, lines
        # Only for the schema. It would describe a pattern that may be blank as two that overlap.
        if not self.allow_blank:
            self.validators.append(RegexValidator(LINES_PATTERN if lines else TEXT_PATTERN))

    def to_internal_value(self, data: Any) -> str:
        try:
            return clean_text(data, self.most, lines=self.lines)
        except BadInput as error:
            raise serializers.ValidationError(str(error)) from None


@extend_schema_field({"type": "string", "format": "uri"})
class PageField(serializers.ReadOnlyField):
    def __init__(self) -> None:
        super().__init__(source="get_absolute_url", help_text="Its page.")

    def to_representation(self, value: str) -> str:
        url: str = self.context["request"].build_absolute_uri(value)
        return url


class WithMission(Shape):
    """A campaign knows a player's mission by its id, just as it knows the others by their keys."""

    scenario = Text(required=False, help_text="The key of a built-in or stock mission.")
    mission = Text(required=False, write_only=True, help_text="An id, in place of `scenario`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "mission" in attrs and "scenario" in attrs:
            raise serializers.ValidationError({"mission": "Give this or `scenario`, not both."})
        if "mission" in attrs:
            attrs["scenario"] = attrs.pop("mission")
        return attrs


class CampaignSerializer(serializers.ModelSerializer[Campaign]):
    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        BooleanField: Flag,
    }

    name = Text()
    game = serializers.ChoiceField(list(GAMES))
    rules_version = serializers.CharField(
        max_length=8, required=False, help_text="The default is the newest."
    )
    about = Text(models.MAX_NOTES, lines=True, required=False, allow_blank=True)
    scenarios = serializers.ListField(
        child=Text(),
        max_length=60,
        required=False,
        help_text="Keys of built-in and stock missions, and ids of players' missions.",
    )
    operation = Text(12, required=False, allow_blank=True, help_text="An id. The default is stock.")
    factions = serializers.ListField(child=Text(), max_length=models.MAX_FACTIONS, required=False)
    club = serializers.CharField(
        source="club_id",
        max_length=12,
        required=False,
        allow_null=True,
        help_text="The id of a club that the caller organises. Its members can see it and enter.",
    )
    invite = serializers.SerializerMethodField(help_text="For organisers; null for anyone else.")
    url = serializers.SerializerMethodField(help_text="Its page. The owner’s has the link’s key.")

    class Meta:
        model = Campaign
        read_only_fields = ["finished"]
        fields = [
            *("id", "game", *models.SETTINGS, *settings_of_formats()),
            *("rules_version", "finished", "visibility", "club", "invite", "url"),
        ]

    def get_url(self, campaign: Campaign) -> str:
        request = self.context["request"]
        owned = campaign.is_owned_by(request.user)
        return str(
            request.build_absolute_uri(campaign.share_url if owned else campaign.get_absolute_url())
        )

    def get_invite(self, campaign: Campaign) -> str | None:
        return campaign.invite if campaign.is_run_by(caller(self.context["request"])) else None


class EntryOrder(Shape):
    fleet = Text(required=False, help_text="One of the caller's fleets. A guest needs none.")
    invite = Text(default="", allow_blank=True, help_text="Organisers and club members need none.")
    namesake = Flag(default=False, help_text="The caller is not the guest of the same name.")
    guest = Text(required=False, help_text="From an organiser: the name of a guest to enter.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "fleet" not in attrs and "guest" not in attrs:
            raise serializers.ValidationError({"fleet": "This field is required."})
        return attrs


class RefitOrder(Shape):
    fleet = Text(help_text="The id of one of the caller's fleets.")


class TalentOrder(Shape):
    pilot = Text()
    talent = Text()


class SurchargeOrder(Shape):
    percent = serializers.IntegerField(
        min_value=0,
        max_value=surcharges.MOST,
        allow_null=True,
        help_text="0 waives it, and null leaves it to the measurement.",
    )
    reason = Text(models.MAX_REASON)


class ReservesOrder(Shape):
    ships = serializers.ListField(
        child=Text(), max_length=MAX_SHIPS, help_text="The keys of those to leave out."
    )


class EntrySerializer(serializers.ModelSerializer[Entry]):
    _organises: bool | None = None  # Asked once for a whole page, which is of one campaign.

    player = serializers.CharField(source="__str__")
    claim = serializers.SerializerMethodField(help_text="A guest's link, for organisers; or null.")
    url = PageField()

    class Meta:
        model = Entry
        fields = [
            *("id", "campaign", "player", "name", "status", "team", "computer"),
            *("surcharge", "claim", "url"),
        ]

    def get_claim(self, entry: Entry) -> str | None:
        request = self.context["request"]
        if entry.is_guest and self._organises is None:
            self._organises = entry.campaign.is_run_by(request.user)
        shown = entry.is_guest and self._organises
        return request.build_absolute_uri(entry.claim_url) if shown else None


class CareerSerializer(serializers.ModelSerializer[models.Career]):
    url = PageField()

    class Meta:
        model = models.Career
        fields = [
            *("pilot", "name", "stars", "experience", "kills"),
            *("sorties", "status", "may_pick", "url"),
        ]


class SquadronShip(Shape):
    ship = serializers.CharField(help_text="What reports and commitments call it.")
    design = serializers.CharField()
    names = serializers.CharField(help_text="Its crew.")
    points = serializers.IntegerField()
    hired = serializers.BooleanField()


class SquadronSerializer(Shape):
    requisition = serializers.IntegerField()
    ships = SquadronShip(many=True, help_text="Those fit to fly.")
    reserves = SquadronShip(many=True, help_text="Those that a surcharge keeps at home.")
    careers = CareerSerializer(many=True)


class StandingSerializer(serializers.ModelSerializer[models.Standing]):
    player = serializers.CharField(source="entry")

    class Meta:
        model = models.Standing
        fields = [
            *("entry", "player", "rank", "rating", "deviation", "wins", "draws", "losses"),
            *("byes", "points", "tiebreak"),
        ]


class Standings(Shape):
    results = StandingSerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text="Null: the standings come whole.")


class FixtureSerializer(serializers.ModelSerializer[Fixture]):
    b = serializers.SerializerMethodField(help_text="Null for a bye, and for a system's garrison.")
    status = serializers.SerializerMethodField(
        help_text="Its `state`, with a battle under way as open, and a disputed one as reported."
    )
    committed = serializers.SerializerMethodField(help_text="The sides that have committed.")
    url = PageField()

    class Meta:
        model = Fixture
        fields = [
            *("id", "campaign", "round", "table", "knockout", "a", "b", "scenario", "chapter"),
            *("status", "state", "deadline", "committed", "system", "url"),
        ]
        read_only_fields = fields

    def get_b(self, fixture: Fixture) -> str | None:
        return None if fixture.system_id and fixture.against_garrison else fixture.b_id

    def get_status(self, fixture: Fixture) -> str:
        if fixture.is_closed:
            return fixture.state
        return Fixture.State.OPEN if fixture.is_unreported else Fixture.State.REPORTED

    def get_committed(self, fixture: Fixture) -> list[str]:
        return sorted(fixture.commitments)


class Muster(Shape):
    a = SquadronShip(many=True)
    b = SquadronShip(many=True)


class RoundOrder(WithMission):
    number = serializers.IntegerField(min_value=1, max_value=10_000)


class Round(Shape):
    number = serializers.IntegerField()
    pairings = FixtureSerializer(many=True, help_text="`b` is null for a bye.")


class ResolveOrder(Shape):
    number = serializers.IntegerField(
        min_value=1,
        max_value=10_000,
        default=None,
        allow_null=True,
        help_text="A round. Without it: the overdue.",
    )


class Queued(Shape):
    queued = serializers.IntegerField()


class ChallengeOrder(WithMission):
    opponent = Text(required=False, help_text="On a ladder: an entry's id.")
    system = Text(required=False, help_text="In a sector: the id of the system to attack.")
    entry = Text(required=False, help_text="From an organiser: the guest who attacks.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        if "opponent" not in attrs and "system" not in attrs:
            raise serializers.ValidationError({"opponent": "Give this, or in a sector `system`."})
        wanted = ("opponent", "scenario") if "opponent" in attrs else ("system", "entry")
        return {name: attrs[name] for name in wanted if name in attrs}


class DoctrineOrder(Shape):
    def get_fields(self) -> dict[str, "serializers.Field[Any, Any, Any, Any]"]:
        return {
            field.key: serializers.ChoiceField([o.key for o in field.options], required=False)
            for field in DOCTRINE_FIELDS
        }


class Commitment(Shape):
    ships = serializers.ListField(
        child=Text(), max_length=MAX_SHIPS, required=False, help_text="The default is all."
    )
    doctrine = DoctrineOrder(required=False, help_text="The default is the pinned fleet's.")


class ShipTold(Shape):
    entry = Text()
    ship = Text()
    fate = serializers.ChoiceField(list(FATES), default="survived")
    kills = serializers.IntegerField(min_value=0, max_value=MAX_SHIPS, default=0)


class Told(Shape):
    winner = Text(allow_null=True, help_text="An entry's id, or null for a draw.")
    ships = serializers.ListField(child=ShipTold(), max_length=2 * MAX_SHIPS, required=False)
    notes = Text(models.MAX_NOTES, lines=True, required=False, allow_blank=True)
    scores = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=models.MAX_SCORE, allow_null=True),
        required=False,
        help_text="By entry id. Null takes a score away.",
    )


class Agreement(Shape):
    revision = serializers.IntegerField(
        min_value=0, required=False, help_text="Refuse if the report has changed since this one."
    )


class ResultOrder(Told, Agreement):
    a = Text(help_text="An entry's id. The two may come in either order.")
    b = Text(allow_null=True, help_text="For a garrison: null, or the id of its system.")
    key = Text(
        64,
        default="",
        allow_blank=True,
        help_text="Sending the same key again gives the same result.",
    )
    fixture = Text(required=False, help_text="Which battle it is, where that could be in doubt.")
    another = Flag(default=False, help_text="It is not a battle that has been reported already.")


class Reason(Shape):
    reason = Text(models.MAX_REASON)


class Correction(Told, Reason):
    pass


class ShipFlown(SquadronShip):
    fate = serializers.ChoiceField(list(FATES))
    kills = serializers.IntegerField()


class Flown(Shape):
    a = ShipFlown(many=True)
    b = ShipFlown(many=True)


class ResultSerializer(serializers.ModelSerializer[Result]):
    ships = Flown(source="flown", read_only=True)
    scores = serializers.DictField(
        child=serializers.IntegerField(), source="scores_by_entry", read_only=True
    )
    url = PageField()

    class Meta:
        model = Result
        fields = [
            *("id", "campaign", "fixture", "a", "b", "winner", "kind"),
            *("status", "ships", "scores", "notes", "revision", "created", "url"),
        ]
        read_only_fields = fields
