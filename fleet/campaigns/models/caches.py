"""The fold of a campaign's log, kept for speed. Only `recompute` writes these."""

from django.db import models
from django.urls import reverse

from battles.engine.core.fleet import MAX_NAME
from fleet.campaigns.models.campaign import Campaign
from fleet.campaigns.models.entry import Entry


class Standing(models.Model):
    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="standing")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="standings")
    rank = models.PositiveIntegerField()
    rating = models.FloatField()
    deviation = models.FloatField()
    wins = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()
    byes = models.PositiveIntegerField()
    points = models.PositiveIntegerField()
    tiebreak = models.PositiveIntegerField()
    trail = models.JSONField()

    class Meta:
        ordering = ["rank"]

    def __str__(self) -> str:
        return f"{self.rank}. {self.entry}"

    @property
    def has_played(self) -> bool:
        return any((self.wins, self.draws, self.losses, self.points))


class Career(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pilots")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="careers")
    # Not a foreign key: a career outlives the roster pilot who began it.
    pilot = models.CharField(max_length=12, db_index=True)
    name = models.CharField(max_length=MAX_NAME)
    stars = models.PositiveSmallIntegerField()
    experience = models.PositiveIntegerField()
    kills = models.PositiveIntegerField()
    sorties = models.PositiveIntegerField()
    status = models.CharField(max_length=7)
    may_pick = models.BooleanField()
    fell_in = models.CharField("result in which they died", max_length=12, blank=True)
    ace_in = models.CharField("result that made them an ace", max_length=12, blank=True)

    class Meta:
        ordering = ["-kills", "sorties", "name__plain", "pilot"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:career", args=[self.entry_id, self.pilot])
