"""`account.json`, the heart of an account archive. Its ids only link its entries to each other."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Struct

from battles.engine.core.army_lists.file import IDENTITIES_VERSION
from battles.engine.core.fleet import MAX_POINTS, MAX_SHIPS
from battles.engine.core.fleetfile import needs_newest
from battles.engine.core.own_traits.file import definitions_in
from fleet.collection.army_lists.editions import MAX_EDITIONS

FORMAT = "readyroom.account"
VERSION = 3
"""An archive is written as the oldest version that holds all of it: see `least_version`."""
MANIFEST = "account.json"
MAX_THINGS = 60_000
"""An archive holds this many things of all kinds. A larger account is exported in parts."""
MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_PICTURES = 1000
MAX_BYTES = 250 * 1024 * 1024

STAYS_BEHIND = (
    "Your password, tokens and share links.",
    "Battles that are under way. A finished one travels as its report.",
    "The pictures in other people’s editions. Those of your own designs and editions do travel.",
    "Studies in the lab. They can be run again from the fleets and designs.",
    "Campaigns, with their battle reports and photos, since they are the other players’ too. "
    "Your own results and careers are listed in the zip for your records, and are not imported.",
    "Clubs. Your answers, comments and notices are listed in the zip, and are not imported. "
    "So are the photographs in your accounts of battles, unless the archive comes in parts.",
)
"""The page and the archive's own README.txt both say this."""

Id = Annotated[str, Meta(pattern=r"^[a-z0-9]{12}\Z")]


class Entry(Struct, kw_only=True):
    id: Id
    game: str
    created: Annotated[datetime, Meta(tz=True)]


class DraftEntry(Struct):
    content: dict[str, Any]
    """An army list file."""
    designs: list[Id]
    """The design behind each of its ships."""


class FactionEntry(Entry, kw_only=True):
    content: dict[str, Any]
    credit: str = ""
    draft: DraftEntry | None = None


class EditionEntry(Entry, kw_only=True):
    number: Annotated[int, Meta(ge=1, le=MAX_EDITIONS)]
    designs: list[Id]
    credit: str = ""
    note: str = ""
    faction: Id | None = None
    """None for someone else's, which is here because a fleet is built from it."""

    @property
    def path(self) -> str:
        return f"editions/{self.id}.json"


class PictureEntry(Entry, kw_only=True):
    """One picture of the user's own editions. Those in which it did not change share it."""

    path: str
    design: Id
    """This is one of the `designs` of each of its editions."""
    editions: Annotated[list[Id], Meta(min_length=1, max_length=MAX_EDITIONS)]


class DesignEntry(Entry, kw_only=True):
    content: dict[str, Any]
    credit: str = ""
    picture: str = ""
    """Its path in the archive."""


class TraitEntry(Entry, kw_only=True):
    content: dict[str, Any]


class MissionEntry(Entry, kw_only=True):
    content: dict[str, Any]
    """The file of a mission, or of an operation."""
    credit: str = ""


class SortieEntry(Struct):
    """A pilot's part in a battle. The ship's fate and kills are in the report."""

    battle: Id
    ship: str


class PilotEntry(Entry, kw_only=True):
    content: dict[str, Any]
    sorties: list[SortieEntry] = []
    ace: str = ""
    full_name: str = ""
    story: str = ""
    portrait: str = ""
    """The key of one of the archive's emblems."""


class ShipEntry(Struct):
    design: Id
    crew: dict[str, Id] = {}
    listing: Id | None = None
    """One of the `designs` of its fleet's edition."""
    refit: dict[str, Any] = {}


class FleetEntry(Entry, kw_only=True):
    name: str
    credit: str = ""
    faction: Id | None = None
    edition: Id | None = None
    points_limit: Annotated[int, Meta(ge=0, le=MAX_POINTS)] | None = None
    doctrine: dict[str, Any] = {}
    ships: Annotated[list[ShipEntry], Meta(max_length=MAX_SHIPS)]


class BattleEntry(Entry, kw_only=True):
    @property
    def path(self) -> str:
        return f"reports/{self.id}.json"


class Header(Struct):
    format: Any = None
    version: Any = None


class Manifest(Header, kw_only=True):
    factions: list[FactionEntry]
    designs: list[DesignEntry]
    pilots: list[PilotEntry]
    fleets: list[FleetEntry]
    battles: list[BattleEntry]
    editions: list[EditionEntry] = []
    pictures: list[PictureEntry] = []
    traits: list[TraitEntry] = []
    missions: list[MissionEntry] = []

    def least_version(self, *, files_are_newer: bool) -> int:
        """Version 2 added editions, loadouts and own traits. Version 3 added the rest.

        `files_are_newer` says whether the zip has an edition, a report or an emblem that needs 3.
        """
        contents = [
            *(each.content for each in self.factions),
            *(each.content for each in self.designs),
            *(each.content for each in self.pilots),
        ]
        own_traits = [trait.content for trait in self.traits]
        own_traits += (own for content in contents for own in definitions_in(content))
        weapons = (weapon for design in self.designs for weapon in design.content["weapons"])
        drafts = [faction.draft.content for faction in self.factions if faction.draft]
        needs_3 = (
            files_are_newer,
            self.missions,
            any("ability" in own for own in own_traits),
            any("adjust" in design.content for design in self.designs),
            any("id" in weapon for weapon in weapons),
            any(draft["version"] >= IDENTITIES_VERSION for draft in drafts),
            any(needs_newest({"faction": faction.content}) for faction in self.factions),
            any(pilot.ace or pilot.full_name or pilot.story for pilot in self.pilots),
            any(edition.note for edition in self.editions),
        )
        if any(needs_3):
            return 3
        refits = (ship.refit for fleet in self.fleets for ship in fleet.ships)
        return 2 if own_traits or self.editions or drafts or any(refits) else 1
