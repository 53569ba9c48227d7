"""What is played in a campaign, and the trail that it leaves."""

from typing import TYPE_CHECKING

import msgspec
from django.db import models
from django.db.models import Q
from django.db.models.functions import Greatest, Least
from django.urls import reverse
from django.utils import timezone

from battles.engine.core.fleet import SIDES, Side
from battles.models import Battle
from fleet.accounts.models import User
from fleet.campaigns.models.campaign import Campaign
from fleet.campaigns.models.entry import Entry, Part, name_of
from fleet.campaigns.models.mission import MissionCopy
from fleet.campaigns.models.system import System
from fleet.campaigns.season.log import Sortie

if TYPE_CHECKING:
    from battles.ownership import Visitor

MAX_SCORE = 99_999


class Fixture(Part):
    """A game to be played. With no `b`, it is a bye. With a `system`, `a` attacks that."""

    class State(models.TextChoices):
        """Only `fixtures.life` changes it, and its table says what may follow what."""

        OPEN = "open", "To play"
        AT_TABLE = "table", "Under way at the table"
        IN_BROWSER = "browser", "Under way in the browser"
        WITH_ENGINE = "engine", "Being simulated"
        REPORTED = "reported", "Reported"
        DISPUTED = "disputed", "Disputed"
        SETTLED = "settled", "Settled"
        CANCELLED = "cancelled", "Called off"

    class Closer(models.TextChoices):
        """What closed a fixture in passing. Reversing that opens it again."""

        SEASON = "season", "The season ended"
        DEPARTURE = "departure", "A player left"

    UNDER_WAY = (State.AT_TABLE, State.IN_BROWSER, State.WITH_ENGINE)
    UNREPORTED = (State.OPEN, *UNDER_WAY)
    UNCONFIRMED = (State.REPORTED, State.DISPUTED)
    UNSETTLED = (*UNREPORTED, *UNCONFIRMED)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fixtures", db_index=False)
    round = models.PositiveIntegerField(null=True, blank=True)
    a = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    b = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    system = models.ForeignKey(System, models.CASCADE, null=True, related_name="attacks")
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    knockout = models.BooleanField("knockout battle, where `a` is the higher seed", default=False)
    closed_by = models.CharField(max_length=9, choices=Closer, blank=True)
    scenario = models.CharField("key of its mission", max_length=40)
    mission = models.ForeignKey(MissionCopy, models.RESTRICT, null=True, related_name="+")
    chapter = models.CharField("key of its chapter, in an operation", max_length=30, blank=True)
    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    meeting = models.PositiveIntegerField("which battle of this pair, on a ladder", default=0)
    log_length = models.PositiveIntegerField("length of the log when it was arranged", default=0)
    deadline = models.DateTimeField(null=True, blank=True)
    deadline_met = models.BooleanField("deadline acted on", default=False)
    commitments = models.JSONField("secret commitments, by side", default=dict, editable=False)

    class Meta:
        ordering = ["created", "pk"]
        indexes = [
            models.Index(fields=["campaign", "state"]),
            models.Index(fields=["campaign", "round"]),
        ]
        constraints = [
            models.UniqueConstraint(
                Least("a", "b"),
                Greatest("a", "b"),
                condition=Q(meeting__gt=0, state__in=["open", "table", "browser", "engine"]),
                name="one_unreported_game_a_pair",
            )
        ]

    def __str__(self) -> str:
        return f"{self.a} against {self.b}" if self.b_id else f"A bye for {self.a}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:fixture", args=[self.pk])

    @property
    def report_url(self) -> str:
        game = {"a": self.a_id, "b": self.b_id, "fixture": self.pk}
        return reverse("campaigns:report", args=[self.campaign_id], query=game)

    @property
    def sides(self) -> dict[Side, Entry]:
        return {"a": self.a, "b": self.b} if self.b else {"a": self.a}

    @property
    def is_unreported(self) -> bool:
        return self.state in self.UNREPORTED

    @property
    def is_bye(self) -> bool:
        """Whether its one player has a win for it, and does not only sit out."""
        return self.b_id is None and (self.knockout or self.campaign.format_rules.byes_score)

    @property
    def is_under_way(self) -> bool:
        return self.state in self.UNDER_WAY

    @property
    def is_closed(self) -> bool:
        return self.state not in self.UNSETTLED

    @property
    def against_garrison(self) -> bool:
        """A garrison's entry has the id of its system."""
        return self.system_id is not None and self.b_id == self.system_id

    @property
    def against_computer(self) -> bool:
        return any(entry.computer for entry in self.sides.values())

    @property
    def was_fought_by_engine(self) -> bool:
        """Whether it ever was, even if that result is void. The engine never rolls again."""
        return self.results.filter(kind=Result.Kind.ENGINE, in_browser=False).exists()

    @property
    def is_overdue(self) -> bool:
        return self.is_unreported and self.deadline is not None and self.deadline <= timezone.now()

    @property
    def scenario_name(self) -> str:
        if self.mission:
            return self.mission.name
        return self.campaign.rules.scenario_name(self.scenario)

    def side_of(self, user: "Visitor") -> Side | None:
        return next((side for side, entry in self.sides.items() if entry.is_held_by(user)), None)


class Result(Part):
    """How a fixture went. Only confirmed results count, in the order of their `place`.

    With no `b`, no game was played: it is a bye, a walkover for `a`, or a double forfeit.
    """

    class Status(models.TextChoices):
        PENDING = "pending", "Waiting for confirmation"
        DISPUTED = "disputed", "Disputed"
        CONFIRMED = "confirmed", "Confirmed"
        VOID = "void", "Void"

    class Kind(models.TextChoices):
        TABLE = "table", "Played at the table"
        ENGINE = "engine", "Simulated"
        BYE = "bye", "A bye"
        WALKOVER = "walkover", "A walkover"
        FORFEIT = "forfeit", "A double forfeit"

    WAITING = (Status.PENDING, Status.DISPUTED)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="results", db_index=False)
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="results")
    a = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    b = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    winner = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.TABLE)
    status = models.CharField(max_length=9, choices=Status, default=Status.PENDING)
    in_browser = models.BooleanField("battle that people flew", default=False)
    place = models.PositiveIntegerField(null=True, blank=True)
    log_length = models.PositiveIntegerField("length of the log when it was reported", default=0)
    # Whoever last changed the report. It is the other player who confirms it.
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    key = models.CharField("key that makes a repeated report harmless", max_length=64, blank=True)
    seed = models.PositiveIntegerField(default=0)
    sorties = models.JSONField("sorties, by side", default=dict, blank=True)
    told = models.JSONField("sides whose ships someone has told of", default=list, blank=True)
    scores = models.JSONField("scores, by side", default=dict, blank=True)
    revision = models.PositiveIntegerField(default=0, editable=False)
    notes = models.TextField(blank=True)
    photo = models.FileField(upload_to="results", blank=True)
    battle = models.OneToOneField(Battle, models.RESTRICT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["-created"]
        indexes = [models.Index(fields=["campaign", "status", "place"])]
        constraints = [
            models.UniqueConstraint(
                fields=["fixture"], condition=~Q(status="void"), name="one_result_a_fixture"
            ),
            models.UniqueConstraint(
                fields=["campaign", "key"], condition=~Q(key=""), name="one_result_a_key"
            ),
        ]

    def __str__(self) -> str:
        return self.headline.format(a=self.a, b=self.second)

    def get_absolute_url(self) -> str:
        return reverse("campaigns:result", args=[self.pk])

    @property
    def how(self) -> str:
        """Give its kind in words. A battle in the browser is stored as the engine's kind."""
        return "Played in the browser" if self.in_browser else self.get_kind_display()

    @property
    def second(self) -> Entry | None:
        """Whom the headline calls `{b}`."""
        return self.fixture.b if self.kind == self.Kind.FORFEIT else self.b

    @property
    def headline(self) -> str:
        """With `{a}` and `{b}` for the players."""
        if self.kind == self.Kind.FORFEIT:
            return "{a} and {b} both forfeited"
        if self.b_id is None:
            return "{a} had a " + self.kind
        if self.winner_id is None:
            return "{a} drew with {b}"
        return "{a} beat {b}" if self.winner_id == self.a_id else "{b} beat {a}"

    @property
    def took_system(self) -> bool:
        return self.fixture.system_id is not None and self.winner_id == self.fixture.a_id

    @property
    def news(self) -> str:
        """The headline as a sentence, which for an attack says what became of the system."""
        if (system := self.fixture.system) is None:
            return self.headline + "."
        if self.b_id is None:
            return self.headline + (f", and took {system.pattern}." if self.took_system else ".")
        if self.fixture.against_garrison:
            verb = "took" if self.took_system else "failed to take"
            return f"{{a}} {verb} {system.pattern} from its garrison."
        if self.took_system:
            return f"{{a}} took {system.pattern} from {{b}}."
        return f"{{b}} held {system.pattern} against {{a}}."

    @property
    def story(self) -> str:
        return self.news.format(a=self.a, b=self.second)

    @property
    def is_unconfirmed(self) -> bool:
        return self.status in self.WAITING

    @property
    def scores_by_entry(self) -> dict[str, int]:
        entries = {"a": self.a_id, "b": self.b_id}
        return {str(entries[side]): score for side, score in self.scores.items()}

    @property
    def flown(self) -> dict[Side, tuple[Sortie, ...]]:
        return {s: msgspec.convert(self.sorties.get(s, ()), tuple[Sortie, ...]) for s in SIDES}


class Note(Part):
    """A line of the audit trail. Names are filled in when it is read, so that they can go."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes", db_index=False)
    text = models.CharField("text, with {actor}, {a} and {b}", max_length=200)
    detail = models.TextField(blank=True)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    a = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    b = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    guest_a = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="+")
    guest_b = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="+")
    result = models.ForeignKey(Result, models.CASCADE, null=True, blank=True, related_name="trail")
    is_news = models.BooleanField(default=False)

    ANNOUNCEMENT = "{actor} announced:"
    DISPUTE = "{actor} disputed that "
    """The note of a dispute begins with this, and has the reason as its detail."""

    class Meta:
        ordering = ["-created"]
        indexes = [models.Index(fields=["campaign", "-created"])]

    def __str__(self) -> str:
        a, b = self.guest_a or name_of(self.a), self.guest_b or name_of(self.b)
        return self.text.format(actor=name_of(self.actor), a=a, b=b)

    @property
    def is_announcement(self) -> bool:
        return self.text == self.ANNOUNCEMENT
