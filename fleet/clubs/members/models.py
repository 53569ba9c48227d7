import re
import secrets
from functools import cache
from typing import TYPE_CHECKING, ClassVar, Self
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.db import models
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from battles.engine.core.fleet import MAX_NAME
from battles.ownership import is_id, new_id
from fleet.accounts.models import User
from fleet.clubs.revisions import Revised

if TYPE_CHECKING:
    from battles.ownership import Visitor

MAX_ABOUT = 2000
DEMO_ID = "democlub0001"


def new_secret() -> str:
    return secrets.token_hex(10)


def is_secret(value: str) -> bool:
    return re.fullmatch("[0-9a-f]{20}", value) is not None


def site_time_zone() -> str:
    return settings.TIME_ZONE


@cache
def zone_names() -> list[str]:
    return sorted(
        {name for name in available_timezones() if "/" in name} | {"UTC", site_time_zone()}
    )


class ClubQuerySet(models.QuerySet["Club"]):
    def with_member(self, user: "Visitor") -> Self:
        return self.filter(pk__in=Member.objects.filter(user=user.pk or 0).values("club"))

    def run_by(self, user: "Visitor") -> Self:
        organised = Member.objects.filter(user=user.pk or 0, organises=True)
        return self.filter(pk__in=organised.values("club"))

    def visible_to(self, user: "Visitor", key: str = "") -> Self:
        shared = self.filter(share_key=key) if is_secret(key) else self.none()
        return self.with_member(user) | shared

    def find(self, pk: object) -> "Club":
        if is_id(pk) and (club := self.filter(pk=pk).first()):
            return club
        raise Http404("There is no such club.")


class Club(Revised):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    about = models.TextField(blank=True)
    emblem = models.CharField(max_length=20, default="shield")
    time_zone = models.CharField(max_length=64, default=site_time_zone)
    invite = models.CharField(max_length=20, default=new_secret, editable=False)
    share_key = models.CharField(max_length=20, blank=True)
    """With this, anyone who has the link can read its front page."""
    barred = models.ManyToManyField(User, blank=True, related_name="+")
    """An organiser removed these users, so the invitation does not let them back in."""

    objects: ClassVar[ClubQuerySet] = ClubQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["name__plain", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:detail", args=[self.pk])

    @property
    def invite_url(self) -> str:
        return reverse("clubs:join", args=[self.pk], query={"invite": self.invite})

    @property
    def share_url(self) -> str:
        return self.get_absolute_url() + (f"?key={self.share_key}" if self.share_key else "")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def member(self, user: "Visitor") -> "Member | None":
        return self.members.filter(user=user.pk).first() if user.is_authenticated else None

    def is_run_by(self, user: "Visitor") -> bool:
        return self.members.filter(user=user.pk or 0, organises=True).exists()

    def user_ids(self, **which: object) -> list[int]:
        return list(self.members.filter(**which).values_list("user", flat=True))


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    organises = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now, editable=False)
    calendar_key = models.CharField(max_length=20, default=new_secret, editable=False)
    """Each member has a feed of their own, so that it stops when they leave."""

    class Meta:
        ordering = ["created", "pk"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return self.user.username

    @property
    def calendar_url(self) -> str:
        return reverse("clubs:calendar", args=[self.club_id], query={"key": self.calendar_key})
