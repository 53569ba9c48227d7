"""Who is in a campaign, and the fleets that they pinned."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import msgspec
from django.db import models
from django.db.models import Q
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from battles.engine.analysis.measuring import Measurement
from battles.engine.core.fleet import MAX_NAME
from battles.engine.core.fleetfile import write_fleet
from battles.engine.registry import read_fleet
from battles.ownership import is_id, new_id
from fleet.accounts.models import User
from fleet.campaigns.models.campaign import MAX_REASON, Campaign
from fleet.campaigns.models.livery import Livery, worn
from fleet.campaigns.season.log import Berth, Pinned, Repriced, Surcharge
from fleet.collection.fleets.models import Fleet

if TYPE_CHECKING:
    from battles.ownership import Visitor

FORMER_PLAYER = "Former player"


def name_of(user: User | None) -> str:
    return user.username if user else FORMER_PLAYER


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
        GARRISON = "neutral", "Raised afresh for each battle"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    guest = models.CharField("name that an organiser entered", max_length=MAX_NAME, blank=True)
    claim = models.CharField("secret of a guest’s link", max_length=20, blank=True, editable=False)
    computer = models.BooleanField("flown by the computer", default=False)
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
    look = models.JSONField("livery, which `recompute` keeps", default=list, editable=False)
    # Only `entries.surcharges` writes the rest.
    surcharges = models.JSONField("surcharges, each with its place in the log", default=list)
    surcharge = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="A whole percentage. Null until its fleet is measured."
    )
    surcharge_ruled = models.BooleanField("surcharge set by an organiser", default=False)
    measured = models.JSONField("the measurement behind its surcharge", null=True, blank=True)
    queued = models.DateTimeField("when it joined the line to be measured", null=True, blank=True)
    reserves = models.JSONField("ships to leave out first", default=list, blank=True)

    class Meta:
        ordering = ["created", "pk"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_entry_each")]

    def __str__(self) -> str:
        return self.guest if self.has_no_account else name_of(self.user)

    def get_absolute_url(self) -> str:
        if self.is_garrison:
            return self.campaign.format_rules.garrison_url(self)
        return reverse("campaigns:entry", args=[self.pk])

    @classmethod
    def find_visible(cls, user: "Visitor", pk: object, key: str = "") -> Self:
        if (entry := super().find_visible(user, pk, key)).is_garrison:
            raise Http404("There is no such entry.")
        return entry

    @property
    def livery(self) -> Livery:
        return worn(self.pk, self.look)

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
    def is_being_measured(self) -> bool:
        waits = self.queued is not None and self.surcharge is None
        return waits and self.is_active and not self.campaign.finished

    @property
    def surcharge_paid(self) -> int:
        """The percentage in force, which stands while its fleet is measured again."""
        return Surcharge(**self.surcharges[-1][1]).percent if self.surcharges else 0

    @property
    def evidence(self) -> Measurement | None:
        return msgspec.convert(self.measured, Measurement) if self.measured else None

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

    @staticmethod
    def columns_for(pinned: Pinned) -> dict[str, Any]:
        berths = msgspec.to_builtins(pinned.berths)
        return {"fleet": write_fleet(pinned.fleet), "berths": berths, "tariff": pinned.tariff}

    @property
    def event(self) -> Pinned | Repriced:
        return Repriced(self.pinned) if self.moved_from else self.pinned

    @cached_property
    def pinned(self) -> Pinned:
        berths = msgspec.convert(self.berths, tuple[Berth, ...])
        return Pinned(read_fleet(self.fleet), berths, self.tariff)
