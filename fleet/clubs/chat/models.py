from django.db import models
from django.utils import timezone

from fleet.clubs.members.models import Club


class Channel(models.Model):
    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="channel")
    address = models.CharField(max_length=500, blank=True)
    """The webhook's address is a secret, and is blank while the channel is switched off."""
    not_before = models.DateTimeField(default=timezone.now)
    """Nothing is sent before this, whether a message is on its way or the service wants a rest."""
    failures = models.PositiveSmallIntegerField("attempts since the last success", default=0)
    answer = models.CharField("the service’s latest answer", max_length=300, blank=True)
    answered = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"The channel of {self.club}"


class Post(models.Model):
    """Something that a channel has yet to hear."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="posts")
    text = models.TextField()
    url = models.CharField(max_length=200)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
