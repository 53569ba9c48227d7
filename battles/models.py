import zlib
from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.banners import Flag, flag_in
from battles.engine.core.fleet import MAX_NAME, SIDES
from battles.engine.core.report import Report, read_report
from battles.ownership import Shared

if TYPE_CHECKING:
    from django.contrib.auth.base_user import AbstractBaseUser


def mission_name(report: Report) -> str:
    """Name the mission that a report holds. A built-in one is known by its key alone."""
    return str(report.mission["name"]) if report.mission else ""


class Battle(Shared):
    """A stored report. It never changes; the other columns repeat parts of it, for lists."""

    scenario = models.CharField(max_length=40)
    mission_name = models.CharField(max_length=MAX_NAME, blank=True)
    a_name = models.CharField(max_length=MAX_NAME)
    b_name = models.CharField(max_length=MAX_NAME)
    liveries = models.JSONField(default=list, editable=False)
    winner = models.CharField(max_length=1, blank=True)
    rounds = models.PositiveSmallIntegerField()
    packed_report = models.BinaryField()

    class Meta:
        ordering = ["-created"]
        indexes = [
            models.Index(fields=["owner", "-created"]),
            models.Index(fields=["visibility", "-created"]),
        ]

    def __str__(self) -> str:
        return f"{self.a_name} against {self.b_name}"

    def get_absolute_url(self) -> str:
        return reverse("battles:report", args=[self.pk])

    @classmethod
    def of(cls, report: Report, owner: "AbstractBaseUser | None") -> "Battle":
        """An unsaved row for this report."""
        flags = [flag_in(report.fleets[side]) for side in SIDES]
        return cls(
            owner_id=owner.pk if owner else None,
            game=report.game,
            scenario=report.scenario,
            mission_name=mission_name(report),
            a_name=report.fleets["a"]["name"],
            b_name=report.fleets["b"]["name"],
            liveries=[[flag.emblem, list(flag.colours)] for flag in flags],
            winner=report.outcome.winner or "",
            rounds=report.outcome.rounds,
            packed_report=zlib.compress(report.to_json()),
        )

    @property
    def report_json(self) -> bytes:
        return zlib.decompress(self.packed_report)

    @cached_property
    def report(self) -> Report:
        return read_report(self.report_json)

    @property
    def sides(self) -> list[Flag]:
        names = zip((self.a_name, self.b_name), self.liveries, strict=True)
        return [Flag(name, emblem, tuple(colours)) for name, (emblem, colours) in names]

    @property
    def setting(self) -> str:
        return f"{self.rules.name} · {self.scenario_name}"

    @property
    def scenario_name(self) -> str:
        return self.mission_name or self.rules.scenario_name(self.scenario)

    @property
    def verdict(self) -> str:
        return {"a": f"{self.a_name} won", "b": f"{self.b_name} won"}.get(self.winner, "A draw")

    @property
    def summary(self) -> str:
        return f"{self.rules.name}, {self.scenario_name}. {self.verdict} in round {self.rounds}."


class SentForm(models.Model):
    """A form that has been acted on, or is being acted on. See `battles.once`."""

    id = models.CharField("digest of its token and input", primary_key=True, max_length=64)
    sent = models.DateTimeField(default=timezone.now)
    led_to = models.TextField(blank=True)
    posted_on = models.BooleanField("it was to be posted there too", default=False)
    session = models.CharField("key of the session that it began", max_length=40, blank=True)

    def __str__(self) -> str:
        return f"A form that led to {self.led_to or 'nothing yet'}"
