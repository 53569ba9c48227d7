from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, ClassVar, Self

from django.db import models
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from battles.engine.registry import GAMES
from battles.ownership import is_id, new_id
from fleet.clubs.members.models import Club, Member
from fleet.clubs.revisions import Revised

if TYPE_CHECKING:
    from battles.ownership import Visitor

MAX_PLACE = 200
MAX_NOTE = 1000
LASTS = timedelta(hours=4)
"""A night is the next one, and fills a calendar, for this long after it starts."""


class Repeat(models.TextChoices):
    WEEKLY = "weekly", "Every week"
    FORTNIGHTLY = "fortnightly", "Every two weeks"
    MONTHLY = "monthly", "Every month, such as its second Tuesday"


class Routine(models.Model):
    """What a repeating night's next copy will be. Its day and hour are on the club's clock."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="routines")
    repeat = models.CharField(max_length=11, choices=Repeat)
    day = models.DateField()
    hour = models.TimeField()
    place = models.CharField(max_length=MAX_PLACE)
    note = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.get_repeat_display()} at {self.place}"

    def day_after(self, day: date) -> date:
        if self.repeat != Repeat.MONTHLY:
            return day + timedelta(weeks=1 if self.repeat == Repeat.WEEKLY else 2)
        # Not every month has a fifth Tuesday, so that is followed by the fourth.
        later = day + timedelta(weeks=4)
        is_same_week = (later.day - 1) // 7 == min((day.day - 1) // 7, 3)
        return later if is_same_week else later + timedelta(weeks=1)


class NightQuerySet(models.QuerySet["Night"]):
    def to_come(self) -> Self:
        return self.filter(starts__gt=timezone.now() - LASTS)

    def find_for(self, user: "Visitor", pk: object) -> "Night":
        nights = self.filter(club__in=Club.objects.with_member(user)).select_related("club")
        if is_id(pk) and (night := nights.filter(pk=pk).first()):
            return night
        raise Http404("There is no such night.")


class Night(Revised):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="nights", db_index=False)
    routine = models.ForeignKey(Routine, models.SET_NULL, null=True, related_name="nights")
    starts = models.DateTimeField()
    place = models.CharField(max_length=MAX_PLACE)
    note = models.TextField(blank=True)
    cancelled = models.BooleanField(default=False)
    called = models.BooleanField("members have heard that it is near", default=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[NightQuerySet] = NightQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["starts", "pk"]
        indexes = [models.Index(fields=["club", "starts"])]

    def __str__(self) -> str:
        return f"{self.local:%A} {self.local.day} {self.local:%B, %H:%M}"

    def get_absolute_url(self) -> str:
        return reverse("clubs:night", args=[self.pk])

    @property
    def local(self) -> datetime:
        """When it starts on the club's own clock. It has no zone, so no template converts it."""
        return timezone.make_naive(self.starts, self.club.zone)

    @property
    def is_open(self) -> bool:
        return not self.cancelled and self.starts + LASTS > timezone.now()


class Reply(models.Model):
    """Whether a member is coming to a night, and what they want to play there."""

    class Coming(models.TextChoices):
        YES = "yes", "I’m coming"
        MAYBE = "maybe", "Maybe"
        NO = "no", "I can’t"

    night = models.ForeignKey(Night, models.CASCADE, related_name="replies", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="replies")
    coming = models.CharField(max_length=5, choices=Coming, default=Coming.YES)
    games = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "replies"
        constraints = [models.UniqueConstraint(fields=["night", "member"], name="one_reply_each")]

    def __str__(self) -> str:
        return str(self.member)

    @property
    def game_names(self) -> list[str]:
        return [game.name for key, game in GAMES.items() if key in self.games]
