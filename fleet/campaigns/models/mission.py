from django.db import models

from battles.engine.core.fleet import MAX_NAME
from battles.engine.core.missions.mission import Mission
from battles.engine.registry import read_mission
from fleet.campaigns.models.campaign import Campaign


class MissionCopy(models.Model):
    """A player's mission as a campaign took it. It never changes: an edit makes another copy."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="missions")
    key = models.CharField("id of its original, or key of its chapter", max_length=40)
    name = models.CharField(max_length=MAX_NAME)
    content = models.JSONField()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "mission copies"

    def __str__(self) -> str:
        return self.name

    def snapshot(self) -> Mission:
        return read_mission(self.content)
