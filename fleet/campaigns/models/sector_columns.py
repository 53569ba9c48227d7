from django.db import models

MAX_SECTOR_PLAYERS = 32
MAX_SEASON_ROUNDS = 99
LEAST_WINNING_SHARE = 10


class SectorColumns(models.Model):
    """What a campaign keeps for the sector format. The others ignore it."""

    season_rounds = models.PositiveSmallIntegerField(default=10)
    winning_share = models.PositiveSmallIntegerField(
        "percentage of the map that wins", default=60, null=True, blank=True
    )
    map_seed = models.PositiveIntegerField(default=0, editable=False)
    map_edited = models.BooleanField(default=False, editable=False)
    round_places = models.JSONField(
        "place in the log at which each round started", default=list, editable=False
    )
    ended_by_map = models.BooleanField(
        "finished by one of the sector’s endings", default=False, editable=False
    )

    class Meta:
        abstract = True
