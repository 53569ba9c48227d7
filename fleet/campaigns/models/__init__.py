"""A campaign is a log of pinned fleets and results. `Standing` and `Career` only cache its fold."""

from fleet.campaigns.models.caches import Career, Standing
from fleet.campaigns.models.campaign import (
    CUT_SIZES,
    FORMER_PLAYER,
    MAX_DAYS,
    MAX_ENTRIES,
    MAX_FACTIONS,
    MAX_MINUTES,
    MAX_NOTES,
    MAX_REASON,
    Campaign,
    Entry,
    Format,
    Homebrew,
    Part,
    Pin,
    new_invite,
)
from fleet.campaigns.models.clock import Clock
from fleet.campaigns.models.play import MAX_SCORE, Fixture, Note, Result
from fleet.campaigns.models.reports import Receipt, Scoresheet

__all__ = [
    "CUT_SIZES",
    "FORMER_PLAYER",
    "MAX_DAYS",
    "MAX_ENTRIES",
    "MAX_FACTIONS",
    "MAX_MINUTES",
    "MAX_NOTES",
    "MAX_REASON",
    "MAX_SCORE",
    "Campaign",
    "Career",
    "Clock",
    "Entry",
    "Fixture",
    "Format",
    "Homebrew",
    "Note",
    "Part",
    "Pin",
    "Receipt",
    "Result",
    "Scoresheet",
    "Standing",
    "new_invite",
]
