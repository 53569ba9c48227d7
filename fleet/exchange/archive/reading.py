"""Reads an account archive and checks all of it. Nothing here writes to the database."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from io import SEEK_END
from pathlib import Path
from typing import IO, TypeVar

import msgspec
from django.core.files.base import ContentFile

from battles.engine.core import fleet as engine
from battles.engine.core.armies.file import ArmyReader, write_refit
from battles.engine.core.armies.lists import ArmyList, Listing
from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fleetfile import (
    Reader,
    check_format,
    clean_name,
    clean_text,
    read_doctrine,
)
from battles.engine.core.own.file import read_own
from battles.engine.core.report import ShipRecord
from battles.engine.registry import GAMES
from battles.models import Battle
from fleet import pictures
from fleet.exchange.archive import manifest
from fleet.exchange.archive.armies import checked_army, checked_edition
from fleet.exchange.archive.reports import checked_report
from fleet.exchange.rosters import Recruit, read_recruit
from fleet.exchange.zips import MB, Zip, is_zip

MAX_PART = 16 * MB
MAX_PICTURE_SIDE = 1800
MAX_GROWTH = 50
"""How many times its own size an archive may unzip to."""
MAX_UNZIPPED = 8000 * MB

E = TypeVar("E", bound=manifest.Entry)
T = TypeVar("T")


@dataclass(frozen=True)
class Fought:
    battle: Battle
    """Unsaved, and with no owner yet."""
    ships: Mapping[str, ShipRecord]


def _manifest(data: bytes) -> manifest.Manifest:
    try:
        header = msgspec.json.decode(data, type=manifest.Header)
        check_format(msgspec.structs.asdict(header), manifest.FORMAT, manifest.VERSION)
        return msgspec.json.decode(data, type=manifest.Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"{manifest.MANIFEST} cannot be read: {error}.") from None


class Unpacked:
    """An archive's contents by id. If one exists, every part is sound and every link holds.

    Its pictures wait in the `scratch` folder, so that their number costs no memory.
    """

    def __init__(self, file: IO[bytes], scratch: Path) -> None:
        if (size := file.seek(0, SEEK_END)) > manifest.MAX_BYTES:
            raise BadInput(f"The archive is too large; the limit is {manifest.MAX_BYTES // MB} MB.")
        file.seek(0)
        if not is_zip(file.read(4)):
            raise BadInput("This is not an account archive, which is a zip file.")
        self._scratch = scratch
        self._zip = Zip(
            file,
            most_files=2 * manifest.MAX_THINGS + manifest.MAX_PICTURES + 100,
            most_bytes=MAX_PART + min(MAX_GROWTH * size, MAX_UNZIPPED),
        )
        self._folder = self._find_folder()
        self.entries = entries = _manifest(self._read(manifest.MANIFEST))
        self._games: dict[tuple[str, str], str] = {}
        if sum(bool(entry.picture) for entry in entries.designs) > manifest.MAX_PICTURES:
            raise BadInput(
                f"The archive has too many pictures; the limit is {manifest.MAX_PICTURES:,}."
            )
        self.traits = self._each("traits", entries.traits, self._trait)
        self.factions = self._each("factions", entries.factions, self._faction)
        self.designs = self._each("designs", entries.designs, self._design)
        self.drafts = self._each("factions", entries.factions, self._draft)
        self.editions = self._each("editions", entries.editions, self._edition)
        self.battles = self._each("battles", entries.battles, self._battle)
        self.pilots = self._each("pilots", entries.pilots, self._pilot)
        self.fleets = self._each("fleets", entries.fleets, self._fleet)

    def _find_folder(self) -> str:
        """Some browsers unzip a download, and zipping it again puts it all in a folder."""
        for name in sorted(self._zip.members, key=len):
            if name.rpartition("/")[2] == manifest.MANIFEST:
                return name.removesuffix(manifest.MANIFEST)
        raise BadInput(f"This is not an account archive: it has no {manifest.MANIFEST}.")

    def _read(self, path: str, most: int = MAX_PART) -> bytes:
        return self._zip.read(self._folder + path, most)

    def _each(self, kind: str, entries: Sequence[E], read: Callable[[E], T]) -> dict[str, T]:
        found: dict[str, T] = {}
        for place, entry in enumerate(entries):
            try:
                if entry.game not in GAMES:
                    raise BadInput(f"this server does not have the game {quoted(entry.game)}.")
                if not 2000 <= entry.created.year < 3000:
                    raise BadInput(f"it cannot have been created in {entry.created.year}.")
                if entry.id in found:
                    raise BadInput(f"the id {entry.id} is used twice.")
                found[entry.id] = read(entry)
            except BadInput as error:
                raise BadInput(*(f"{kind}[{place}]: {p}" for p in error.problems)) from None
            self._games[kind, entry.id] = entry.game
        return found

    def _linked(self, kind: str, pk: str, entry: manifest.Entry) -> str:
        if self._games.get((kind, pk)) != entry.game:
            raise BadInput(f"it needs {pk}, which is not among the archive’s {kind} of its game.")
        return pk

    def _trait(self, entry: manifest.TraitEntry) -> engine.OwnTrait:
        return read_own(GAMES[entry.game], entry.content)

    def _faction(self, entry: manifest.FactionEntry) -> engine.Faction:
        entry.credit = clean_text(entry.credit, 250)
        return Reader(GAMES[entry.game]).faction(entry.content)

    def _draft(self, entry: manifest.FactionEntry) -> ArmyList:
        if not entry.draft:
            return ArmyList(game=entry.game, faction=self.factions[entry.id])
        for pk in entry.draft.designs:
            self._linked("designs", pk, entry)
        return checked_army(entry.draft.content, entry.draft.designs, entry.game)

    def _edition(self, entry: manifest.EditionEntry) -> ArmyList:
        if entry.faction:
            self._linked("factions", entry.faction, entry)
        return checked_edition(entry, self._read(entry.path))

    def _design(self, entry: manifest.DesignEntry) -> tuple[engine.Design, Path | None]:
        entry.credit = clean_text(entry.credit, 250)
        design = Reader(GAMES[entry.game]).design(entry.content)
        if not entry.picture:
            return design, None
        # A picture of its own each, or a small archive could fill the disk with copies of one.
        if not entry.picture.startswith(f"pictures/{entry.id}."):
            raise BadInput(f"{quoted(entry.picture)} is not this design’s picture.")
        # Those that we export are small, and a thousand large ones would take minutes.
        picture = pictures.reencode(
            ContentFile(self._read(entry.picture)), refuse_over=MAX_PICTURE_SIDE
        )
        (path := self._scratch / str(picture.name)).write_bytes(picture.read())
        return design, path

    def _battle(self, entry: manifest.BattleEntry) -> Fought:
        report = checked_report(self._read(entry.path))
        if report.game != entry.game:
            raise BadInput("its report is for another game.")
        return Fought(Battle.of(report, None), {ship.id: ship for ship in report.ships})

    def _pilot(self, entry: manifest.PilotEntry) -> Recruit:
        for sortie in entry.sorties:
            if sortie.ship not in self.battles[self._linked("battles", sortie.battle, entry)].ships:
                raise BadInput(f"battle {sortie.battle} has no ship {quoted(sortie.ship)}.")
        return read_recruit(GAMES[entry.game], entry.content)

    def _fleet(self, entry: manifest.FleetEntry) -> engine.Fleet:
        entry.credit = clean_text(entry.credit, 250)
        seated = [pk for ship in entry.ships for pk in ship.crew.values()]
        if len(set(seated)) < len(seated):
            raise BadInput("one pilot has two seats in it.")
        faction = engine.NO_FACTION
        if entry.faction:
            faction = self.factions[self._linked("factions", entry.faction, entry)]
        if entry.edition:
            faction = self.editions[self._linked("editions", entry.edition, entry)].faction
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
        design, _ = self.designs[self._linked("designs", ship.design, fleet)]
        if ship.listing:
            design = self.listed(fleet, ship.listing)[1].design
        refit = ArmyReader(rules := GAMES[fleet.game]).refit(ship.refit)
        ship.refit = write_refit(refit)
        crew = {
            role: self.pilots[self._linked("pilots", pk, fleet)].pilot
            for role, pk in ship.crew.items()
        }
        return engine.Ship(design=refit.applied_to(rules, design), crew=crew)

    def listed(self, fleet: manifest.FleetEntry, pk: str) -> tuple[int, Listing]:
        """The place of a ship in the fleet's edition, and the ship."""
        for edition in self.entries.editions:
            if edition.id == fleet.edition and pk in edition.designs:
                place = edition.designs.index(pk)
                return place, self.editions[edition.id].ships[place]
        raise BadInput(f"it needs {pk}, which is not among the ships of its edition.")
