from django.db import models


class Tally(models.Model):
    """How often someone has done a limited thing in their present spell."""

    id = models.CharField(primary_key=True, max_length=64)
    hits = models.PositiveIntegerField()
    ends = models.FloatField(help_text="When the spell ends, in seconds since 1970.")

    def __str__(self) -> str:
        return self.id


class Heartbeat(models.Model):
    """When a worker last showed that it is running. There is one row for them all."""

    seen = models.DateTimeField()

    def __str__(self) -> str:
        return f"A worker was seen at {self.seen}"
