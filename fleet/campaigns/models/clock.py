"""The round clock of a one-day event."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from fleet.campaigns.models.campaign import Campaign


class Clock(models.Model):
    """One for each round whose clock has been touched. Running, it `ends`; stopped, it `keeps`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="clocks", db_index=False)
    round = models.PositiveIntegerField()
    ends = models.DateTimeField(null=True, blank=True)
    keeps = models.DurationField(default=timedelta)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "round"], name="one_clock_a_round")
        ]

    def __str__(self) -> str:
        minutes, seconds = divmod(abs(self.seconds), 60)
        return f"{'+' * (self.seconds < 0)}{minutes}:{seconds:02}"

    @property
    def left(self) -> timedelta:
        """Below zero once time is up."""
        return self.ends - timezone.now() if self.ends else self.keeps

    @property
    def seconds(self) -> int:
        return round(self.left.total_seconds())
