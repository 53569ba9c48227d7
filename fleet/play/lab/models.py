from functools import cached_property
from typing import Any, cast

import msgspec
from django.db import models
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from battles.engine.analysis.break_even import Results
from battles.engine.analysis.check import Finding
from battles.engine.analysis.even_share import EvenShare
from battles.engine.analysis.measuring import Measurement
from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.missions.file import write_mission
from battles.engine.core.own_traits.file import unplayed_in
from battles.engine.core.own_traits.holding import left_out
from battles.engine.core.play import fight, find_scenario
from battles.engine.core.report import Report
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import VERSIONS
from battles.ownership import Owned
from fleet.collection.fleets.models import Fleet
from fleet.collection.missions.models import Mission
from fleet.play.lab.advice import FactionReport, faction_report
from fleet.play.lab.checks import DesignQuestion, FactionQuestion, FleetQuestion
from fleet.play.lab.findings import Outlook, Suggestion, options_in_words, outlook, suggestions
from fleet.play.lab.questions import (
    FillQuestion,
    ForecastQuestion,
    MissionQuestion,
    Question,
)


class Method(models.TextChoices):
    FORECAST = "forecast", "Forecast"
    MISSION = "mission", "Mission test"
    CHECK = "check", "Balance check"
    FLEET = "fleet", "Measurement"
    FACTION = "faction", "Faction check"
    FILL = "fill", "Fill my fleet"


class Status(models.TextChoices):
    RUNNING = "running", "Running"
    DONE = "done", "Done"
    CANCELLED = "cancelled", "Cancelled"
    FAILED = "failed", "Failed"


QUESTIONS: dict[str, type[Question]] = {
    Method.FORECAST: ForecastQuestion,
    Method.MISSION: MissionQuestion,
    Method.CHECK: DesignQuestion,
    Method.FLEET: FleetQuestion,
    Method.FACTION: FactionQuestion,
    Method.FILL: FillQuestion,
}


class Study(Owned):
    """A question that takes many battles to answer, and the answer so far. It is never shared."""

    method = models.CharField(max_length=8, choices=Method)
    title = models.CharField(max_length=140)
    rules_version = models.CharField(max_length=20)
    asked = models.JSONField()
    digest = models.CharField(max_length=64, help_text="The same for the same question.")
    status = models.CharField(max_length=9, choices=Status, default=Status.RUNNING)
    failure = models.TextField(blank=True)
    parts = models.PositiveIntegerField()
    parts_done = models.JSONField(default=list)
    answered = models.JSONField(default=dict)
    advanced = models.DateTimeField(default=timezone.now, help_text="When it last made progress.")

    class Meta:
        ordering = ["-created"]
        indexes = [models.Index(fields=["owner", "-created"])]
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("lab:study", args=[self.pk])

    @cached_property
    def question(self) -> Any:
        """Read what was asked, as the kind of `Question` that the study's method uses."""
        return msgspec.convert(self.asked, QUESTIONS[self.method])

    @property
    def battles(self) -> Any:
        """Give the `ForecastQuestion` of a forecast or of a mission's test."""
        return self.question.battles if self.method == Method.MISSION else self.question

    @property
    def answer(self) -> Any:
        """Read the sum of the finished parts, as the question's `answer_type`."""
        return msgspec.convert(self.answered, QUESTIONS[self.method].answer_type, str_keys=True)

    @property
    def findings(self) -> Outlook | Finding | FactionReport | list[Suggestion] | None:
        """Say what is known so far. A price waits for every part, and a failure says nothing."""
        if self.status == Status.FAILED:
            return None
        if self.method == Method.FORECAST:
            return outlook(self.question, self.answer, self.own_rules or self.rules)
        if self.method == Method.MISSION:
            return outlook(self.battles, self.answer.forecast, self.own_rules or self.rules)
        if self.method == Method.FILL:
            return suggestions(self.own_rules or self.rules, self.question, self.answer)
        if self.method == Method.FACTION:
            check = self.question.check(self.own_rules or self.rules, self.answer)
            return faction_report(self.question, check)
        return self.question.finding(self.answer) if self.done else None

    @property
    def left_out(self) -> str:
        return left_out(unplayed_in(self.asked))

    @property
    def running(self) -> bool:
        return self.status == Status.RUNNING

    @property
    def done(self) -> bool:
        return self.status == Status.DONE

    @property
    def percent(self) -> int:
        """Say how far it has come. A check's number of parts is only a guess."""
        return 100 if self.done else min(99, 100 * len(self.parts_done) // self.parts)

    @property
    def own_rules(self) -> RuleSet | None:
        """Find the rules version that the study was asked under, if this release plays it."""
        return VERSIONS.get((self.game, self.rules_version))

    @property
    def outdated(self) -> bool:
        return self.rules_version != self.rules.version

    @property
    def scenario_name(self) -> str:
        """Name the mission of a forecast."""
        mission = self.battles.mission
        return str(mission["name"]) if mission else self.rules.scenario_name(self.battles.scenario)

    @property
    def scenario_options(self) -> list[str]:
        """Put the options of a forecast's mission into words."""
        rules, asked = self.rules, self.battles
        kit = rules.mission_kit if asked.mission else None
        fields = kit.options if kit else find_scenario(rules, asked.scenario).options
        return options_in_words(fields, asked.options)

    @property
    def resumable(self) -> bool:
        """A stopped study can go on, unless it is a fill whose prices are out of date."""
        stopped = self.status in (Status.CANCELLED, Status.FAILED)
        useless = self.outdated and self.method == Method.FILL
        return stopped and self.own_rules is not None and not useless

    @cached_property
    def fleet(self) -> Fleet | None:
        """Load the fleet that is being filled, unless it has been deleted."""
        return Fleet.objects.whole().filter(owner=self.owner_id, pk=self.question.fleet_id).first()

    @cached_property
    def applicable(self) -> bool:
        """A fill's suggestions can be applied only while its fleet and the prices are unchanged."""
        if self.fleet is None or self.outdated:
            return False
        return bool(write_fleet(self.fleet.snapshot()) == self.question.fleet)

    @property
    def even_share(self) -> EvenShare | None:
        """Say what would make a mission even, once its test is done."""
        if self.method != Method.MISSION or not self.done:
            return None
        mission = self.battles.mission_under(self.own_rules or self.rules)
        return cast(MissionQuestion, self.question).even_share(self.answer, mission)

    @cached_property
    def mission(self) -> Mission | None:
        """Load the mission that was tested, if it is the user's own and is still as it was."""
        found = Mission.objects.filter(owner=self.owner_id, pk=self.question.mission_id).first()
        return found if found and write_mission(found.snapshot()) == self.battles.mission else None

    def trial(self, seed: int) -> Report:
        """Fight one of a forecast's battles again, with recording on."""
        if self.method not in (Method.FORECAST, Method.MISSION) or seed not in self.battles.seeds:
            raise Http404("This study has no such battle.")
        if self.own_rules is None:
            raise BadInput("The rules have changed since, so this battle cannot be replayed.")
        return fight(self.battles.setup(self.own_rules), seed)


class Measured(models.Model):
    """The measuring of one playing content under one rules version, which is never repeated.

    It holds nothing of the fleet but a digest, so every fleet that plays alike shares it.
    """

    key = models.CharField(primary_key=True, max_length=64, help_text="The fleet’s content key.")
    fought = models.JSONField(default=dict)
    found = models.JSONField(null=True, help_text="What the whole stages so far show.")
    done = models.BooleanField(default=False)
    begun = models.JSONField(default=dict, help_text="When each heat under way was begun.")
    used = models.DateTimeField(default=timezone.now, help_text="About when it was last read.")

    class Meta:
        verbose_name = "measurement"

    def __str__(self) -> str:
        return self.key

    @property
    def results(self) -> Results:
        return msgspec.convert(self.fought, Results, str_keys=True)

    def reading(self, points: int) -> Measurement | None:
        """Give the measurement, once it has ended or is clearly under the line at this price."""
        if self.found is None:
            return None
        found = msgspec.convert(self.found, Measurement).at(points)
        return found if self.done or found.clearly_under_the_line else None
