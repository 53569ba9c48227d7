"""The army lists that a campaign has approved."""

from django.db import models

from fleet.campaigns.models.campaign import Campaign
from fleet.collection.army_lists.models import Edition


class CampaignList(models.Model):
    """A fleet that keeps to it is no homebrew. If any are required, fleets must keep to one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="lists")
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="approvals")
    required = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "edition"], name="one_approval_an_edition")
        ]

    def __str__(self) -> str:
        return str(self.edition)

    @property
    def key_query(self) -> str:
        """Players must be able to build from a required list, however private its faction is."""
        return f"?key={self.edition.pass_key}" if self.required else ""
