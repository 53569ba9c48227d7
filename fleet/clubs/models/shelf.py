from django.db import models

from fleet.clubs.members.models import Club
from fleet.collection.army_lists.models import Edition


class Shelved(models.Model):
    """An army list that a club uses. Missions and operations name their clubs themselves."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="shelf", db_index=False)
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="shelvings")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["club", "edition"], name="shelved_once")]

    def __str__(self) -> str:
        return str(self.edition)

    def get_absolute_url(self) -> str:
        return self.edition.get_absolute_url()
