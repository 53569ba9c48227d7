"""Reads an account archive, and checks each thing as it is asked for. It stores only emblems."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from io import SEEK_END
from typing import IO, Any

import msgspec
from django.core.files.base import ContentFile

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.file import ArmyReader, write_refit
from battles.engine.core.army_lists.lists import ArmyList, Listing
from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fleetfile import Reader, check_format, read_doctrine
from battles.engine.core.nodes import clean_name, clean_text
from battles.engine.core.own_traits.file import read_own
from battles.engine.core.report import Report, ShipRecord
from battles.engine.registry import GAMES
from fleet.accounts.models import User
from fleet.collection.army_lists.editions import MAX_NOTE
from fleet.collection.pictures import uploads
from fleet.collection.shelves import Shelvable, kind_of_file
from fleet.exchange.archive import manifest
from fleet.exchange.archive.army_lists import checked_army, checked_edition
from fleet.exchange.archive.reports import checked_report
from fleet.exchange.emblems import import_emblem
from fleet.exchange.formats.zips import MB, Zip, is_zip
from fleet.exchange.rosters import Recruit, read_recruit

MAX_PICTURE_SIDE = 1800
MAX_SORTIES = 1000
"""Of one battle. It is more than its seats, as an import sets a pilot beside their edited self."""
MAX_GROWTH = 50
"""How many times its own size an archive may unzip to."""
MAX_UNZIPPED = 8000 * MB
KINDS = (
    *("traits", "designs", "factions", "editions", "pictures", "pilots", "battles", "fleets"),
    "missions",
)
"""The kinds are listed in the order in which they are imported."""


@contextmanager
def blaming(kind: str, place: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(*(f"{kind}[{place}]: {p}" for p in error.problems)) from None


def check_is_archive(file: IO[bytes]) -> int:
    """Check at a glance that the file is an archive, and return its size."""
    if (size := file.seek(0, SEEK_END)) > manifest.MAX_BYTES:
        raise BadInput(f"The archive is too large; the limit is {manifest.MAX_BYTES // MB} MB.")
    file.seek(0)
    if not is_zip(file.read(4)):
        raise BadInput("This is not an account archive, which is a zip file.")
    file.seek(0)
    return size


def _manifest(data: bytes) -> manifest.Manifest:
    try:
        header = msgspec.json.decode(data, type=manifest.Header)
        check_format(msgspec.structs.asdict(header), manifest.FORMAT, manifest.VERSION)
        return msgspec.json.decode(data, type=manifest.Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"{manifest.MANIFEST} cannot be read: {error}.") from None


class Unpacked:
    """An open archive. What others refer to is asked for by id, and is read only once."""

    def __init__(self, file: IO[bytes]) -> None:
        self._zip = Zip(
            file,
            most_files=manifest.MAX_THINGS + manifest.MAX_PICTURES + 100,
            most_bytes=manifest.MAX_FILE_BYTES
            + min(MAX_GROWTH * check_is_archive(file), MAX_UNZIPPED),
        )
        if (folder := self._zip.folder_of(manifest.MANIFEST)) is None:
            raise BadInput(f"This is not an account archive: it has no {manifest.MANIFEST}.")
        self._folder = folder
        self.entries = _manifest(self._read(manifest.MANIFEST))
        self.size = sum(len(getattr(self.entries, kind)) for kind in KINDS)
        self._check_counts()
        self._by_id = {kind: self._index(kind) for kind in KINDS}
        self.design, self.faction = cache(self._design), cache(self._faction)
        self.edition, self.recruit = cache(self._edition), cache(self._recruit)

    def entries_from(self, start: int, most: int) -> tuple[str, int, Sequence[manifest.Entry]]:
        """After the first `start` of all: a kind, a place among that kind, and the next of it."""
        for kind in KINDS:
            if start < len(entries := getattr(self.entries, kind)):
                break
            start -= len(entries)
        return kind, start, entries[start : start + most]

    def _read(self, path: str) -> bytes:
        return self._zip.read(self._folder + path, manifest.MAX_FILE_BYTES)

    def _check_counts(self) -> None:
        pictures = sum(bool(entry.picture) for entry in self.entries.designs)
        pictures += len(self.entries.pictures)
        for what, count, most in (
            ("things", self.size, manifest.MAX_THINGS),
            ("pictures", pictures, manifest.MAX_PICTURES),
        ):
            if count > most:
                raise BadInput(
                    f"The archive has too many {what}; the limit is {most:,}. "
                    "Download it again from the account page, which offers it in parts."
                )
        numbers = [(each.faction, each.number) for each in self.entries.editions if each.faction]
        if len(set(numbers)) < len(numbers):
            raise BadInput("A faction in the archive has two editions with one number.")

    def _index(self, kind: str) -> dict[str, Any]:
        found = {}
        for place, entry in enumerate(getattr(self.entries, kind)):
            if entry.game not in GAMES:
                fault = f"this server does not have the game {quoted(entry.game)}."
            elif not 2000 <= entry.created.year < 3000:
                fault = f"it cannot have been created in {entry.created.year}."
            elif entry.id in found:
                fault = f"the id {entry.id} is used twice."
            else:
                found[entry.id] = entry
                continue
            raise BadInput(f"{kind}[{place}]: {fault}")
        return found

    def _linked(self, kind: str, pk: str, entry: manifest.Entry) -> str:
        if pk not in self._by_id[kind] or self._by_id[kind][pk].game != entry.game:
            raise BadInput(f"it needs {pk}, which is not among the archive’s {kind} of its game.")
        return pk

    def trait(self, entry: manifest.TraitEntry) -> engine.OwnTrait:
        return read_own(GAMES[entry.game], entry.content)

    def mission(self, entry: manifest.MissionEntry) -> tuple[type[Shelvable], dict[str, Any]]:
        """Give the model of a mission or an operation, and its columns."""
        kind = kind_of_file(entry.content)
        columns = kind.columns_from(entry.content)
        if columns["game"] != entry.game:
            raise BadInput("its file is for another game.")
        return kind, columns | {"credit": clean_text(entry.credit, 250)}

    def _faction(self, pk: str) -> engine.Faction:
        entry: manifest.FactionEntry = self._by_id["factions"][pk]
        entry.credit = clean_text(entry.credit, 250)
        return Reader(GAMES[entry.game]).faction(entry.content)

    def import_emblem(self, user: User, key: str) -> None:
        import_emblem(user, key, self._zip, self._folder)

    def draft(self, entry: manifest.FactionEntry) -> ArmyList | None:
        if not entry.draft:
            return None
        for pk in entry.draft.designs:
            self._linked("designs", pk, entry)
        return checked_army(entry.draft.content, entry.draft.designs, entry.game)

    def _edition(self, pk: str) -> ArmyList:
        entry: manifest.EditionEntry = self._by_id["editions"][pk]
        if entry.faction:
            self._linked("factions", entry.faction, entry)
        entry.note = clean_text(entry.note, MAX_NOTE, lines=True)
        return checked_edition(entry, self._read(entry.path))

    def _design(self, pk: str) -> engine.Design:
        entry: manifest.DesignEntry = self._by_id["designs"][pk]
        entry.credit = clean_text(entry.credit, 250)
        return Reader(GAMES[entry.game]).design(entry.content)

    def uses_of(self, entry: manifest.PictureEntry) -> list[tuple[str, int]]:
        """List each edition that shows the picture, and the place of its ship there."""
        uses = []
        for pk in dict.fromkeys(entry.editions):
            edition = self._by_id["editions"][self._linked("editions", pk, entry)]
            if entry.design not in edition.designs:
                raise BadInput(f"it needs {entry.design}, which is not a ship of its edition.")
            uses.append((pk, edition.designs.index(entry.design)))
        return uses

    def picture(self, entry: manifest.Entry, path: str) -> "ContentFile[bytes]":
        # A picture of its own each, or a small archive could fill the disk with copies of one.
        if not path.startswith(f"pictures/{entry.id}."):
            raise BadInput(f"{quoted(path)} is not this design’s picture.")
        # Those that we export are small, and a thousand large ones would take minutes.
        upload = ContentFile(self._read(path))
        return uploads.reencode(upload, refuse_over=MAX_PICTURE_SIDE)

    def _recruit(self, pk: str) -> Recruit:
        entry: manifest.PilotEntry = self._by_id["pilots"][pk]
        entry.ace, entry.portrait = clean_text(entry.ace), clean_text(entry.portrait)
        entry.full_name = clean_text(entry.full_name)
        entry.story = clean_text(entry.story, engine.MAX_LORE, lines=True)
        for sortie in entry.sorties:
            self._linked("battles", sortie.battle, entry)
        return read_recruit(GAMES[entry.game], entry.content)

    @cached_property
    def _crews(self) -> dict[str, set[tuple[str, str]]]:
        crews = defaultdict(set)
        for pilot in self.entries.pilots:
            for sortie in pilot.sorties:
                crews[sortie.battle].add((pilot.id, sortie.ship))
        return crews

    def battle(self, entry: manifest.BattleEntry) -> tuple[Report, list[tuple[str, ShipRecord]]]:
        """Its report, and the id of each pilot who flew in it, with their ship."""
        report = checked_report(self._read(entry.path))
        if report.game != entry.game:
            raise BadInput("its report is for another game.")
        ships, flown = {ship.id: ship for ship in report.ships}, sorted(self._crews[entry.id])
        if strange := {ship for _, ship in flown} - set(ships):
            raise BadInput(f"a pilot flew its ship {quoted(min(strange))}, which it does not have.")
        if len(flown) > MAX_SORTIES:
            raise BadInput(f"over {MAX_SORTIES:,} pilots cannot have flown in it.")
        return report, [(pilot, ships[ship]) for pilot, ship in flown]

    def fleet(self, entry: manifest.FleetEntry) -> engine.Fleet:
        entry.credit = clean_text(entry.credit, 250)
        seated = [pk for ship in entry.ships for pk in ship.crew.values()]
        if len(set(seated)) < len(seated):
            raise BadInput("one pilot has two seats in it.")
        faction = engine.NO_FACTION
        if entry.faction:
            faction = self.faction(self._linked("factions", entry.faction, entry))
        if entry.edition:
            faction = self.edition(self._linked("editions", entry.edition, entry)).faction
        return engine.Fleet(
            game=entry.game,
            name=clean_name(entry.name),
            faction=faction,
            points_limit=entry.points_limit,
            doctrine=read_doctrine(entry.doctrine),
            ships=tuple(self._ship(ship, entry) for ship in entry.ships),
        )

    def _ship(self, ship: manifest.ShipEntry, fleet: manifest.FleetEntry) -> engine.Ship:
        if strange := set(ship.crew) - {seat.key for seat in GAMES[fleet.game].seats}:
            raise BadInput(f"{quoted(min(strange))} is not a seat in its game.")
        design = self.design(self._linked("designs", ship.design, fleet))
        if ship.listing:
            design = self.listed(fleet, ship.listing)[1].design
        refit = ArmyReader(rules := GAMES[fleet.game]).refit(ship.refit)
        ship.refit = write_refit(refit)
        crew = {role: self._as_flown(pk, fleet) for role, pk in ship.crew.items()}
        return engine.Ship(design=refit.applied_to(rules, design), crew=crew)

    def _as_flown(self, pk: str, fleet: manifest.FleetEntry) -> engine.Pilot:
        pilot = self.recruit(self._linked("pilots", pk, fleet)).pilot
        identity = self._by_id["pilots"][pk].ace
        ace = self.edition(fleet.edition).ace_known_as(identity) if fleet.edition else None
        return ace.pilot if ace else pilot

    def listed(self, fleet: manifest.FleetEntry, pk: str) -> tuple[int, Listing]:
        """The place of a ship in the fleet's edition, and the ship."""
        edition = self._by_id["editions"].get(fleet.edition or "")
        if edition and pk in edition.designs:
            place = edition.designs.index(pk)
            return place, self.edition(edition.id).ships[place]
        raise BadInput(f"it needs {pk}, which is not among the ships of its edition.")
