from django.db import models

from battles.engine.core.fleet import MAX_NAME
from fleet.campaigns.models.campaign import Campaign


class Briefing(models.Model):
    """What an organiser wrote for a round. Only organisers see it before that round begins."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="briefings", db_index=False)
    round = models.PositiveIntegerField()
    title = models.CharField(max_length=MAX_NAME, blank=True)
    text = models.TextField()
    scenario = models.CharField("key of the round’s mission", max_length=40, blank=True)

    class Meta:
        ordering = ["round"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "round"], name="one_briefing_a_round")
        ]

    def __str__(self) -> str:
        name = self.campaign.round_name(self.round)
        return f"{name}: {self.title}" if self.title else f"{name} briefing"
