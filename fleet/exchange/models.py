from functools import cached_property

from django.db import models
from django.urls import reverse

from battles.engine.core import fleet as engine
from battles.engine.registry import read_fleet
from battles.ownership import Owned
from fleet.exchange.rosters import Roster, read_roster


class Preview(Owned):
    """A file that has been read and is waiting to be saved.

    It stays on the server, so that the page which shows it has nothing to send back.
    """

    content = models.JSONField()
    """A fleet file or a roster file."""
    notes = models.JSONField(default=list)
    saved_to = models.CharField(max_length=100, blank=True)
    """The page of what it became. Once this is set, saving again only leads there."""

    def __str__(self) -> str:
        return f"{self.content['format']} for {self.owner}"

    def get_absolute_url(self) -> str:
        return reverse("exchange:preview", args=[self.pk])

    @cached_property
    def subject(self) -> engine.Fleet | Roster:
        return (read_roster if "pilots" in self.content else read_fleet)(self.content)
