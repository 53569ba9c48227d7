from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.ownership import new_id
from fleet.accounts.models import User
from fleet.campaigns.models import Fixture
from fleet.clubs.models.nights import Night
from fleet.clubs.revisions import Revised
from fleet.collection.factions.models import Faction

MAX_COMMENT = 2000
MAX_ACCOUNT = 10_000
MAX_PHOTOS = 6


class Comment(Revised):
    """It is on one fixture, night or faction. A fixture's report shares the fixture's comments."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="+")
    night = models.ForeignKey(Night, models.CASCADE, null=True, related_name="+")
    faction = models.ForeignKey(Faction, models.CASCADE, null=True, related_name="+")
    text = models.TextField()
    is_account = models.BooleanField("a player’s account of their battle", default=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["created", "pk"]

    def __str__(self) -> str:
        return f"{'An account' if self.is_account else 'A comment'} by {self.author}"

    @property
    def subject(self) -> tuple[str, str]:
        """The kind and the id of what it is on."""
        ids = {"fixture": self.fixture_id, "night": self.night_id, "faction": self.faction_id}
        return next((kind, pk) for kind, pk in ids.items() if pk)


class Photo(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    account = models.ForeignKey(Comment, models.CASCADE, related_name="photos")
    picture = models.FileField(upload_to="accounts")
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["created", "pk"]

    def __str__(self) -> str:
        return f"A photograph by {self.account.author}"

    def get_absolute_url(self) -> str:
        return reverse("comments:photo", args=[self.pk])
