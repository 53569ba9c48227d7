"""A campaign and its settings."""

import secrets
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from django.apps import apps
from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.http import Http404, HttpRequest
from django.urls import reverse

from battles.engine.core.fields import Option
from battles.engine.core.fleet import MAX_NAME, MAX_POINTS
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import find_game
from battles.ownership import Shared, SharedQuerySet
from fleet.accounts.models import User
from fleet.campaigns.formats import find_format, format_choices
from fleet.campaigns.season.bracket import stage_name
from fleet.campaigns.season.careers import Terms
from fleet.clubs.members.models import Club, Member

if TYPE_CHECKING:
    from battles.ownership import Visitor
    from fleet.campaigns.formats import Format
    from fleet.campaigns.models.entry import Entry

MAX_ENTRIES = 512
MAX_DAYS = 365
MAX_FACTIONS = 40
MAX_NOTES = 4000
MAX_REASON = 300
CUT_SIZES = (2, 4, 8, 16)


SETTINGS = (
    *("name", "format", "points_limit", "about", "homebrew", "factions", "takes_entries"),
    *("scenarios", "days", "auto_resolve", "careers", "growth", "permadeath", "underdog"),
    *("free_refits", "surcharges"),
)
"""The columns that an organiser sets in any format. A format names any others that it has."""


def _between(least: int, most: int) -> list[BaseValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def new_invite() -> str:
    return secrets.token_hex(10)


class Homebrew(models.TextChoices):
    OPEN = "open", "Allowed"
    APPROVED = "approved", "If an organiser approves"
    STOCK = "stock", "None: stock only"


def _run_by(user: "Visitor") -> Q:
    shared = Campaign.co_organisers.through.objects.filter(user=user.pk).values("campaign")
    return Q(owner=user.pk) | Q(pk__in=shared)


def _joined_by(user: "Visitor") -> Q:
    entries = apps.get_model("campaigns", "Entry")
    entered = entries.objects.filter(~Q(status=entries.Status.REMOVED), user=user.pk)
    return _run_by(user) | Q(pk__in=entered.values("campaign"))


class CampaignQuerySet(SharedQuerySet["Campaign"]):
    def run_by(self, user: "Visitor") -> Self:
        return self.filter(_run_by(user)) if user.is_authenticated else self.none()

    def joined_by(self, user: "Visitor") -> Self:
        """Those that they play in or run."""
        return self.filter(_joined_by(user)) if user.is_authenticated else self.none()

    def with_role_of(self, user: "Visitor") -> Self:
        """Give each one `is_theirs_to_run`."""
        return self.annotate(is_theirs_to_run=_run_by(user))

    def with_member(self, user: "Visitor") -> Self:
        """Those that they have joined, and those of their clubs that are not hidden."""
        if not user.is_authenticated:
            return self.none()
        clubs = Member.objects.filter(user=user.pk).values("club")
        return self.filter(_joined_by(user) | Q(club__in=clubs, hidden=False))

    def visible_to(self, user: "Visitor", key: str = "") -> Self:
        return super().visible_to(user, key) | self.with_member(user)

    def find_visible(self, request: HttpRequest, pk: object) -> "Campaign":
        """Try the owner and the link first, since asking about membership costs far more."""
        try:
            return super().visible_to(request.user, request.GET.get("key", "")).find(pk)
        except Http404:
            return self.with_member(request.user).find(pk)


class Campaign(Shared):
    """A setting is declared here alone. The form and the API take its label, help and range."""

    # A campaign is its players' history too, so it outlives its owner: see `account_deletion`.
    owner = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    co_organisers = models.ManyToManyField(User, blank=True, related_name="+")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, blank=True, related_name="campaigns")
    name = models.CharField(max_length=MAX_NAME)
    about = models.TextField("about this campaign", max_length=MAX_NOTES, blank=True)
    format = models.CharField(max_length=20, choices=format_choices)
    rules_version = models.CharField(max_length=8, blank=True)
    points_limit = models.PositiveIntegerField(
        null=True, blank=True, validators=_between(1, MAX_POINTS)
    )
    growth = models.PositiveSmallIntegerField(
        "room to grow, in percent",
        default=50,
        blank=True,
        validators=_between(0, 400),
        help_text="How far past the points limit requisition may take a fleet.",
    )
    scenarios = models.JSONField(
        "missions",
        default=list,
        blank=True,
        help_text="Rounds take turns through those ticked. Tick none to allow any.",
    )
    factions = models.JSONField("allowed factions", default=list, blank=True)
    homebrew = models.CharField(max_length=8, choices=Homebrew, default=Homebrew.OPEN)
    days = models.PositiveSmallIntegerField(
        "days to play a fixture", default=7, validators=_between(1, MAX_DAYS)
    )
    auto_resolve = models.BooleanField("simulate a fixture that misses its deadline", default=False)
    careers = models.BooleanField(
        "careers and losses",
        default=True,
        help_text="Pilots are promoted and wounded; lost ships must be replaced.",
    )
    permadeath = models.BooleanField(
        "permanent death", default=False, help_text="One crew in six dies with its ship."
    )
    underdog = models.BooleanField(
        "underdog bonus",
        default=True,
        help_text="The weaker fleet hires ships to close the gap.",
    )
    free_refits = models.BooleanField(
        "refit at any time", default=False, help_text="Otherwise, only when an organiser allows it."
    )
    surcharges = models.BooleanField(
        "measure fleets, and surcharge bargains",
        default=True,
        help_text="A fleet that plays over 15% above its price, flown by computer commanders, "
        "pays the difference.",
    )
    takes_entries = models.BooleanField(
        "open to new entries", default=True, help_text="Late joiners play from the next round."
    )
    round_minutes = models.PositiveSmallIntegerField(
        "minutes in a round",
        null=True,
        blank=True,
        validators=_between(1, 600),
        help_text="With this, rounds have numbered tables and a clock, in place of deadlines.",
    )
    top_cut = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        choices=[(size, f"Top {size}") for size in CUT_SIZES],
        help_text="Knockout rounds at the end. You can decide on the day.",
    )
    season_rounds = models.PositiveSmallIntegerField(
        "rounds in the season",
        default=10,
        blank=True,
        validators=_between(1, 99),
        help_text="After the last, the most influence wins.",
    )
    winning_share = models.PositiveSmallIntegerField(
        "share of the map that wins, in %",
        default=60,
        null=True,
        blank=True,
        validators=_between(10, 100),
        help_text="Holding it ends the season at once. Blank for none.",
    )
    operation = models.CharField(
        max_length=12, blank=True, help_text="The story to fly. The campaign keeps its own copy."
    )
    finished = models.BooleanField(default=False)
    map_seed = models.PositiveIntegerField(default=0, editable=False)
    map_edited = models.BooleanField(default=False, editable=False)
    round_places = models.JSONField(
        "place in the log at which each round started", default=list, editable=False
    )
    ended_by_format = models.BooleanField(
        "finished by one of its format’s endings", default=False, editable=False
    )
    seeds = models.JSONField("entries that made the cut, best first", default=list, editable=False)
    cut_after = models.PositiveIntegerField("last round before the cut", default=0, editable=False)
    invite = models.CharField(max_length=20, default=new_invite, editable=False)
    log_length = models.PositiveIntegerField(default=0, editable=False)
    batch = models.PositiveIntegerField(
        "fixtures last sent to the engine", default=0, editable=False
    )

    objects: ClassVar[CampaignQuerySet] = CampaignQuerySet.as_manager()  # type: ignore[assignment]

    is_theirs_to_run: bool
    """Only a campaign that was loaded by `with_role_of` has this."""

    class Meta:
        ordering = ["-created"]
        indexes = [models.Index(fields=["visibility", "-created"])]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.rules_version = self.rules.version
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("campaigns:detail", args=[self.pk])

    @property
    def rules(self) -> RuleSet:
        """The version that it pins. One that is opened with none takes the newest."""
        return find_game(self.game, self.rules_version or None)

    @property
    def has_newer_rules(self) -> bool:
        return self.rules is not find_game(self.game)

    @property
    def rulebook_url(self) -> str:
        return reverse("battles:rulebook", args=[self.game], query={"rules": self.rules.version})

    @property
    def format_rules(self) -> "Format":
        """How it pairs, ranks and ends. Ask this what to do, and never which format it is."""
        return find_format(self.format)

    @property
    def summary(self) -> str:
        limit = f", {self.points_limit} points" if self.points_limit is not None else ""
        return self.format_rules.summary(self, limit)

    @property
    def kind_of_play(self) -> str:
        return f"{self.rules.name} · {'One-day event' if self.is_event else self.format_rules.name}"

    @property
    def invite_url(self) -> str:
        return f"{reverse('campaigns:join', args=[self.pk])}?invite={self.invite}"

    @property
    def last_round(self) -> int:
        """The number of the latest round that has begun, or 0."""
        return self.format_rules.last_round(self)

    @property
    def has_begun(self) -> bool:
        return bool(self.seeds or self.round_places) or self.fixtures.exists()

    @property
    def is_event(self) -> bool:
        """Played in one room, at numbered tables and against a clock, in place of deadlines."""
        return self.round_minutes is not None and "round_minutes" in self.format_rules.settings

    def uses(self, setting: str) -> bool:
        return setting not in self.format_rules.ignores

    @property
    def ceiling(self) -> int | None:
        """The points to which purchases may take a squadron."""
        return self.points_limit and self.points_limit * (100 + self.growth) // 100

    @property
    def terms(self) -> Terms:
        return Terms(self.careers, self.permadeath)

    @property
    def scenarios_on_offer(self) -> list[Option]:
        """The missions that its settings tick, or else all of the game's own."""
        every: list[Option] = list(self.rules.scenarios)
        if {each.key for each in every}.issuperset(self.scenarios):
            return [each for each in every if each.key in self.scenarios] or every
        names = {each.key: each.name for each in every} | self.names_of_missions()
        return [Option(key, names[key]) for key in self.scenarios]

    def names_of_missions(self) -> dict[str, str]:
        """Name the players' missions that it has copies of, by key."""
        return dict(self.missions.values_list("key", "name"))

    def stage_of(self, number: int) -> int:
        """Which knockout round this round is, counting from 0."""
        return number - self.cut_after - 1

    def is_knockout(self, number: int) -> bool:
        return 0 <= self.stage_of(number) < len(self.seeds).bit_length() - 1

    def round_name(self, number: int) -> str:
        if self.is_knockout(number):
            return stage_name(len(self.seeds), self.stage_of(number))
        return f"Round {number}"

    def round_phrase(self, number: int) -> str:
        """Name a round within a sentence: "round 2", or "the final"."""
        name = self.round_name(number).lower()
        return f"the {name}" if self.is_knockout(number) else name

    def locked_for(self, user: "Visitor") -> Self:
        """Lock the campaign, and not its owner's collection, which is always locked later."""
        return cast(Self, Campaign.objects.owned_by(user).select_for_update().find(self.pk))

    def is_run_by(self, user: "Visitor") -> bool:
        if not user.is_authenticated:
            return False
        return self.is_owned_by(user) or self.co_organisers.filter(pk=user.pk).exists()

    @property
    def audience_id(self) -> str | None:
        """The id of the club that follows it. None does while an administrator hides it."""
        return None if self.hidden else self.club_id

    def is_in_club_of(self, user: "Visitor") -> bool:
        members = Member.objects.filter(club=self.audience_id, user=user.pk)
        return bool(self.audience_id and user.is_authenticated) and members.exists()

    def organisers(self) -> set[int]:
        ids = (self.owner_id, *self.co_organisers.values_list("pk", flat=True))
        return {pk for pk in ids if pk}

    def insiders(self) -> set[int]:
        """The ids of its organisers and players, and of its club's members."""
        removed = self.entries.model.Status.REMOVED
        entered = self.entries.exclude(status=removed).values_list("user", flat=True)
        members = self.club.user_ids() if self.club and not self.hidden else ()
        return {pk for pk in (*entered, *members) if pk} | self.organisers()

    def entry_of(self, user: "Visitor") -> "Entry | None":
        if not user.is_authenticated:
            return None
        return next(iter(self.entries.filter(user=user.pk).order_by()), None)

    def stamp(self) -> str:
        """Give a version of all that its pages show, which works since every act leaves a note."""
        trail = self.notes.aggregate(lines=models.Count("pk"), latest=models.Max("created"))
        return f"{trail['lines']}-{trail['latest'] or self.created:%Y%m%d%H%M%S%f}"

    def next_place(self) -> int:
        return self.next_places(1)[0]

    def next_places(self, count: int) -> range:
        """Take places at the end of the log. The campaign's row must be held."""
        self.log_length += count
        self.save(update_fields=["log_length"])
        return range(self.log_length - count + 1, self.log_length + 1)
