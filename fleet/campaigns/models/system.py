"""A sector's map. Who holds a system is never stored: it is a fold over the results."""

from django.db import models
from django.urls import reverse

from fleet.campaigns.models.campaign import Campaign
from fleet.campaigns.models.entry import Entry, Part
from fleet.campaigns.season.boons import BOONS

MAX_SECTOR_PLAYERS = 32
MAX_SYSTEM_NAME = 20
MAX_INCOME = 999


class System(Part):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="systems", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_SYSTEM_NAME)
    x = models.SmallIntegerField()
    y = models.SmallIntegerField()
    lanes = models.JSONField("numbers of its neighbours", default=list)
    income = models.PositiveSmallIntegerField("requisition in each round")
    boon = models.CharField(
        max_length=14, blank=True, choices=[(key, boon.name) for key, boon in BOONS.items()]
    )
    scenario = models.CharField(max_length=40)
    defence = models.PositiveSmallIntegerField("garrison, in percent of the attacker")
    is_start = models.BooleanField("drawn as a home", default=False)
    home_of = models.OneToOneField(Entry, models.SET_NULL, null=True, related_name="+")
    since = models.PositiveSmallIntegerField("round that added it, for a late joiner", default=0)
    garrison = models.OneToOneField(Entry, models.SET_NULL, null=True, related_name="post")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_system_a_number")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:system", args=[self.pk])

    @property
    def pattern(self) -> str:
        """Its name, safe to put in the text of a note."""
        return self.name.replace("{", "{{").replace("}", "}}")
