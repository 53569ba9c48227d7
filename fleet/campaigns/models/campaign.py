"""A campaign, who is in it, and the fleets that they pinned."""

import secrets
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

import msgspec
from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from battles.engine.core.declarations import Scenario
from battles.engine.core.errors import naming
from battles.engine.core.fields import find_option
from battles.engine.core.fleet import MAX_NAME, MAX_POINTS
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import find_game, read_fleet
from battles.ownership import Shared, SharedQuerySet, is_id, new_id
from fleet.accounts.models import User
from fleet.campaigns.formats import find_format, format_choices
from fleet.campaigns.season.bracket import stage_name
from fleet.campaigns.season.careers import Terms
from fleet.campaigns.season.log import Berth, Pinned, Repriced
from fleet.clubs.members.models import Club, Member
from fleet.collection.fleets.models import Fleet

if TYPE_CHECKING:
    from battles.ownership import Visitor
    from fleet.campaigns.formats import Format

MAX_ENTRIES = 512
MAX_DAYS = 365
MAX_FACTIONS = 40
MAX_NOTES = 4000
MAX_REASON = 300
CUT_SIZES = (2, 4, 8, 16)
FORMER_PLAYER = "Former player"


SETTINGS = (
    *("name", "format", "points_limit", "about", "homebrew", "factions", "takes_entries"),
    *("scenarios", "days", "auto_resolve", "careers", "growth", "permadeath", "underdog"),
    "free_refits",
)
"""The columns that an organiser sets in any format. A format names any others that it has."""


def _between(least: int, most: int) -> list[BaseValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def new_invite() -> str:
    return secrets.token_hex(10)


def name_of(user: User | None) -> str:
    return user.username if user else FORMER_PLAYER


class Homebrew(models.TextChoices):
    OPEN = "open", "Allowed"
    APPROVED = "approved", "If an organiser approves"
    STOCK = "stock", "None: stock only"


class CampaignQuerySet(SharedQuerySet["Campaign"]):
    def run_by(self, user: "Visitor") -> Self:
        if not user.is_authenticated:
            return self.none()
        shared = Campaign.co_organisers.through.objects.filter(user=user.pk).values("campaign")
        return self.filter(Q(owner=user.pk) | Q(pk__in=shared))

    def joined_by(self, user: "Visitor") -> Self:
        """Those that they play in or run."""
        if not user.is_authenticated:
            return self.none()
        entered = Entry.objects.filter(user=user.pk).exclude(status=Entry.Status.REMOVED)
        return self.run_by(user) | self.filter(pk__in=entered.values("campaign"))

    def with_member(self, user: "Visitor") -> Self:
        """Those that they have joined, and those of their clubs that are not hidden."""
        if not user.is_authenticated:
            return self.none()
        clubs = Member.objects.filter(user=user.pk).values("club")
        return self.joined_by(user) | self.filter(club__in=clubs, hidden=False)

    def visible_to(self, user: "Visitor", key: str = "") -> Self:
        return super().visible_to(user, key) | self.with_member(user)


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
        help_text="How far past the points limit requisition may take a squadron.",
    )
    scenarios = models.JSONField(
        default=list,
        blank=True,
        help_text="Rounds take turns through those ticked. Tick none to allow any.",
    )
    factions = models.JSONField("allowed factions", default=list, blank=True)
    homebrew = models.CharField(max_length=8, choices=Homebrew, default=Homebrew.OPEN)
    days = models.PositiveSmallIntegerField(
        "days to play a fixture", default=7, validators=_between(1, MAX_DAYS)
    )
    auto_resolve = models.BooleanField(
        "the engine plays a fixture that misses its deadline", default=False
    )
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
        help_text="The weaker squadron hires ships to close the gap.",
    )
    free_refits = models.BooleanField(
        "refit at any time", default=False, help_text="Otherwise, only when an organiser allows it."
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
    finished = models.BooleanField(default=False)
    map_seed = models.PositiveIntegerField(default=0, editable=False)
    map_edited = models.BooleanField(default=False, editable=False)
    round_places = models.JSONField(
        "place in the log at which each round started", default=list, editable=False
    )
    ended_by_map = models.BooleanField(
        "finished by one of the sector’s endings", default=False, editable=False
    )
    seeds = models.JSONField("entries that made the cut, best first", default=list, editable=False)
    cut_after = models.PositiveIntegerField("last round before the cut", default=0, editable=False)
    invite = models.CharField(max_length=20, default=new_invite, editable=False)
    log_length = models.PositiveIntegerField(default=0, editable=False)
    batch = models.PositiveIntegerField(
        "fixtures last sent to the engine", default=0, editable=False
    )

    objects: ClassVar[CampaignQuerySet] = CampaignQuerySet.as_manager()  # type: ignore[assignment]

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

    @property
    def ceiling(self) -> int | None:
        """The points to which purchases may take a squadron."""
        return self.points_limit and self.points_limit * (100 + self.growth) // 100

    @property
    def terms(self) -> Terms:
        return Terms(self.careers, self.permadeath)

    @property
    def scenarios_on_offer(self) -> list[Scenario]:
        every = self.rules.scenarios
        return [scenario for scenario in every if scenario.key in self.scenarios] or list(every)

    def choose_scenario(self, name: str, turn: int = 0) -> str:
        """The one named. Failing that, its own take turns; with none, the game's first."""
        offered = self.scenarios_on_offer
        if not name:
            return offered[turn % len(offered) if self.scenarios else 0].key
        with naming("scenario"):
            return find_option(name, offered, "scenario of this campaign")

    def stage_of(self, number: int) -> int:
        """Which knockout round this round is, counting from 0."""
        return number - self.cut_after - 1

    def round_name(self, number: int) -> str:
        if self.seeds and number > self.cut_after:
            return stage_name(len(self.seeds), self.stage_of(number))
        return f"Round {number}"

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
        entered = self.entries.exclude(status=Entry.Status.REMOVED).values_list("user", flat=True)
        members = self.club.user_ids() if self.club and not self.hidden else ()
        return {pk for pk in (*entered, *members) if pk} | self.organisers()

    def entry_of(self, user: "Visitor") -> "Entry | None":
        return self.entries.filter(user=user.pk).first() if user.is_authenticated else None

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


class Part(models.Model):
    """Something in a campaign, which whoever sees the campaign can see."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True

    @classmethod
    def find_visible(cls, user: "Visitor", pk: object, key: str = "") -> Self:
        parts = cls._default_manager.select_related("campaign")
        seen = Q(campaign__in=Campaign.objects.visible_to(user, key))
        if is_id(pk) and (part := parts.filter(seen, pk=pk).first()):
            return part
        raise Http404(f"There is no such {cls._meta.verbose_name}.")


class Entry(Part):
    class Status(models.TextChoices):
        WAITING = "waiting", "Not yet admitted"
        ACTIVE = "active", "Playing"
        DROPPED = "dropped", "Dropped out"
        REMOVED = "removed", "Removed"
        GARRISON = "neutral", "A system’s garrison"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    guest = models.CharField("name that an organiser entered", max_length=MAX_NAME, blank=True)
    claim = models.CharField("secret of a guest’s link", max_length=20, blank=True, editable=False)
    computer = models.BooleanField("a sector’s computer rival or garrison", default=False)
    team = models.CharField(max_length=MAX_NAME, blank=True)
    fleet = models.ForeignKey(Fleet, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField("fleet’s name", max_length=MAX_NAME)
    status = models.CharField(max_length=7, choices=Status, default=Status.WAITING)
    absences = models.JSONField(
        "rounds in which it left, each with the round in which it came back", default=list
    )
    refit_granted = models.BooleanField(default=False)
    refusal = models.CharField(
        "why its homebrew was turned down", max_length=MAX_REASON, blank=True
    )
    picks = models.JSONField("talents picked, by pilot", default=dict, blank=True)

    class Meta:
        ordering = ["created", "pk"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_entry_each")]

    def __str__(self) -> str:
        return self.guest if self.has_no_account else name_of(self.user)

    def get_absolute_url(self) -> str:
        return reverse(f"campaigns:{'system' if self.is_garrison else 'entry'}", args=[self.pk])

    @classmethod
    def find_visible(cls, user: "Visitor", pk: object, key: str = "") -> Self:
        if (entry := super().find_visible(user, pk, key)).is_garrison:
            raise Http404("There is no such entry.")
        return entry

    @property
    def is_active(self) -> bool:
        """Whether it turns up for its games, as a garrison always does."""
        return self.status in (self.Status.ACTIVE, self.Status.GARRISON)

    @property
    def is_garrison(self) -> bool:
        return self.status == self.Status.GARRISON

    @property
    def has_no_account(self) -> bool:
        """A guest or the computer: it goes by the name in `guest`, and confirms nothing."""
        return self.user_id is None and bool(self.guest)

    @property
    def is_guest(self) -> bool:
        """Entered by an organiser, and not claimed by anyone with an account."""
        return self.has_no_account and not self.computer

    @property
    def claim_url(self) -> str:
        return reverse("campaigns:claim", args=[self.pk], query={"secret": self.claim})

    def is_held_by(self, user: "Visitor") -> bool:
        return user.is_authenticated and self.user_id == user.pk

    def is_managed_by(self, user: "Visitor") -> bool:
        """Whether they choose its fleet and talents, as organisers do for a guest."""
        return self.campaign.is_run_by(user) if self.is_guest else self.is_held_by(user)


class Pin(Part):
    """A fleet as it was entered or refitted. It has no place in the log until it is approved."""

    UNDER_REVIEW = Q(place=None, entry__refusal="")
    """Neither approved nor turned down."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pins")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="pins")
    source = models.ForeignKey(Fleet, models.SET_NULL, null=True, blank=True, related_name="+")
    place = models.PositiveIntegerField(null=True, blank=True)
    fleet = models.JSONField()
    berths = models.JSONField()
    tariff = models.JSONField()
    moved_from = models.CharField(
        "rules version that the campaign left, if that made this pin", max_length=8, blank=True
    )

    def __str__(self) -> str:
        return str(self.fleet["name"])

    @property
    def event(self) -> Pinned | Repriced:
        return Repriced(self.pinned) if self.moved_from else self.pinned

    @cached_property
    def pinned(self) -> Pinned:
        berths = msgspec.convert(self.berths, tuple[Berth, ...])
        return Pinned(read_fleet(self.fleet), berths, self.tariff)
