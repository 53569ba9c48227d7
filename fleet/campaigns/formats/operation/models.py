from functools import cached_property
from typing import Any

from django.db import models
from django.template.defaultfilters import pluralize
from django.urls import reverse

from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import MAX_BYTES
from battles.engine.core.nodes import Json
from fleet.campaigns.formats.operation.plan.cover import Cover, cover_of
from fleet.campaigns.formats.operation.plan.file import (
    plan_json,
    read_plan,
    stored_plan,
    write_plan,
)
from fleet.campaigns.formats.operation.plan.parts import Plan
from fleet.campaigns.formats.operation.plan.problems import plan_problems
from fleet.campaigns.formats.operation.stock import STOCK
from fleet.campaigns.models import Campaign
from fleet.collection.shelves import Shelvable


class Operation(Shelvable):
    """An operation in its author's collection. One with problems is kept as a draft."""

    tile = "campaigns/formats/operation/writing/tile.html"

    class Meta:
        ordering = ["name__plain", "created"]
        indexes = [models.Index(fields=["visibility", "-created"])]

    def get_absolute_url(self) -> str:
        return reverse("campaigns:operation", args=[self.pk])

    @staticmethod
    def columns(plan: Plan) -> dict[str, Any]:
        if len(plan_json(plan)) > MAX_BYTES:
            raise BadInput("Its file would be over 1 MB. Give its enemies smaller fleets.")
        return {"game": plan.game, "name": plan.name, "content": write_plan(plan)}

    @classmethod
    def columns_from(cls, file: object) -> dict[str, Any]:
        return cls.columns(read_plan(file))

    @classmethod
    def stock_files(cls) -> dict[str, Json]:
        return {game: write_plan(plan) for game, plan in STOCK.items()}

    @property
    def plan(self) -> Plan:
        return stored_plan(self.content)

    @property
    def cover(self) -> Cover:
        return cover_of(self.plan)

    @property
    def problems(self) -> list[str]:
        return [problem.sentence for problem in plan_problems(self.rules, self.plan)]

    @property
    def summary(self) -> str:
        count = len(self.content["chapters"])
        return f"An operation for {self.rules.name}, in {count} chapter{pluralize(count)}."


class OperationCopy(models.Model):
    """The operation as a campaign took it. No edit to the original reaches it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    original = models.CharField("id of the original", max_length=12)
    content = models.JSONField()

    class Meta:
        verbose_name_plural = "operation copies"

    def __str__(self) -> str:
        return str(self.content["name"])

    @cached_property
    def plan(self) -> Plan:
        return stored_plan(self.content)
