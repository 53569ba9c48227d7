"""What a game gathers as it is played: its line-ups, its ticks and its reports."""

from django.db import models

from fleet.accounts.models import User
from fleet.campaigns.models.play import Fixture, Result


class LineUps(models.Model):
    """The ships that fly in a fixture, once they are pinned."""

    fixture = models.OneToOneField(Fixture, models.CASCADE, primary_key=True, related_name="+")
    sides = models.JSONField("line-up, by side")
    attacking_points = models.PositiveIntegerField("points that a garrison was raised to meet")

    def __str__(self) -> str:
        return f"The line-ups of {self.fixture}"


class Scoresheet(models.Model):
    """Table mode's ticks for a fixture, which its players' phones share."""

    fixture = models.OneToOneField(Fixture, models.CASCADE, primary_key=True, related_name="+")
    marks = models.JSONField("marks, by name", default=dict)

    def __str__(self) -> str:
        return f"The ticks of {self.fixture}"


class Receipt(models.Model):
    """One report that went into a result. It lets the same report be known when it comes again."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="receipts")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    key = models.CharField(max_length=64, blank=True)
    digest = models.CharField("digest of what it said", max_length=64)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["key"])]

    def __str__(self) -> str:
        return f"A report that {self.result}"
