from functools import cached_property

from django.db import models
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.utils.text import get_text_list

from battles.engine.core import fleet as engine
from battles.engine.registry import read_fleet
from battles.ownership import Owned, new_id
from fleet.accounts.models import User
from fleet.collection.army_lists.models import Edition
from fleet.exchange.rosters import Roster, read_roster


class Preview(Owned):
    """A file that has been read and is waiting to be saved.

    It stays on the server, so that the page which shows it has nothing to send back.
    """

    content = models.JSONField()
    """A fleet file or a roster file."""
    notes = models.JSONField(default=list)
    encoding = models.CharField(max_length=40, blank=True)
    """How the file's bytes were read as text. A workbook and pasted text have none."""
    saved_to = models.CharField(max_length=100, blank=True)
    """The page of what it became. Once this is set, saving again only leads there."""

    def __str__(self) -> str:
        return f"{self.content['format']} for {self.owner}"

    def get_absolute_url(self) -> str:
        return reverse("exchange:preview", args=[self.pk])

    @cached_property
    def subject(self) -> engine.Fleet | Roster:
        return (read_roster if "pilots" in self.content else read_fleet)(self.content)


class Import(models.Model):
    """An account archive on its way in. Until it is all stored, a placeholder owns its things."""

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    placeholder = models.OneToOneField(User, models.SET_NULL, null=True, related_name="+")
    """The placeholder becomes None once nothing is left to clear away."""
    name = models.CharField(max_length=100)
    archive = models.FileField(upload_to="imports", blank=True)
    status = models.CharField(max_length=9, choices=Status, default=Status.RUNNING)
    staged = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    added = models.JSONField(default=list)
    """Pairs of a kind of thing and how many."""
    problems = models.JSONField(default=list)
    created = models.DateTimeField(default=timezone.now)
    advanced = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def summary(self) -> str:
        """Say what a finished import added."""
        if not self.added:
            return "You already have everything in this archive, so nothing was added."
        counts = [f"{count:,} {kind}{pluralize(count)}" for kind, count in self.added]
        return f"Added {get_text_list(list(counts), 'and')}."


class Arrival(models.Model):
    """What has become of one entry of an archive that is being imported."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    """The placeholder's copy of the thing has this id too."""
    job = models.ForeignKey(Import, models.CASCADE, related_name="arrivals")
    kind = models.CharField(max_length=10)
    entry = models.CharField(max_length=12)
    twin = models.CharField(max_length=12, blank=True, db_index=True)
    """The id of the same thing, if the user has it already."""
    edition = models.ForeignKey(Edition, models.SET_NULL, null=True, related_name="arrivals")
    """An edition has no owner, so this is what keeps it until its fleets have come."""

    def __str__(self) -> str:
        return f"{self.entry} of {self.job}"
