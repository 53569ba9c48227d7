"""A campaign is a log of pinned fleets and results. `Standing` and `Career` only cache its fold."""

from fleet.campaigns.models.briefing import Briefing
from fleet.campaigns.models.caches import Career, Standing
from fleet.campaigns.models.campaign import (
    CUT_SIZES,
    MAX_DAYS,
    MAX_ENTRIES,
    MAX_FACTIONS,
    MAX_NOTES,
    MAX_REASON,
    SETTINGS,
    Campaign,
    Homebrew,
    new_invite,
)
from fleet.campaigns.models.clock import Clock
from fleet.campaigns.models.entry import FORMER_PLAYER, Entry, Part, Pin
from fleet.campaigns.models.lists import CampaignList
from fleet.campaigns.models.mission import MissionCopy
from fleet.campaigns.models.play import MAX_SCORE, Fixture, Note, Result
from fleet.campaigns.models.purchase import Purchase
from fleet.campaigns.models.reports import LineUps, Receipt, Scoresheet
from fleet.campaigns.models.system import MAX_INCOME, MAX_SECTOR_PLAYERS, MAX_SYSTEM_NAME, System

__all__ = [
    "CUT_SIZES",
    "FORMER_PLAYER",
    "MAX_DAYS",
    "MAX_ENTRIES",
    "MAX_FACTIONS",
    "MAX_INCOME",
    "MAX_NOTES",
    "MAX_REASON",
    "MAX_SCORE",
    "MAX_SECTOR_PLAYERS",
    "MAX_SYSTEM_NAME",
    "SETTINGS",
    "Briefing",
    "Campaign",
    "CampaignList",
    "Career",
    "Clock",
    "Entry",
    "Fixture",
    "Homebrew",
    "LineUps",
    "MissionCopy",
    "Note",
    "Part",
    "Pin",
    "Purchase",
    "Receipt",
    "Result",
    "Scoresheet",
    "Standing",
    "System",
    "new_invite",
]
