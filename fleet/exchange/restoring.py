"""Adds an unpacked archive to an account, all or nothing.

A thing keeps the moment of its creation. That and its content are how a second import knows it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, TypeVar

from django.core.files.base import ContentFile
from django.db import transaction

from battles.models import Battle
from battles.ownership import Owned
from fleet.accounts.models import User
from fleet.armies.drafts import parts_of, read_draft, save_draft
from fleet.armies.models import Edition
from fleet.composer.services import keep_trait
from fleet.designs.models import Design
from fleet.designs.services import create_design, update_design
from fleet.exchange.archive import manifest
from fleet.exchange.archive.armies import restore_edition
from fleet.exchange.archive.reading import Unpacked
from fleet.exchange.services import take_turn
from fleet.factions.models import Faction
from fleet.factions.services import create_faction
from fleet.lists.models import Fleet
from fleet.lists.services import Outfit, create_fleet, launch
from fleet.roster.models import Pilot, Sortie
from fleet.roster.services import create_pilot
from fleet.traits.models import OwnTrait

Thing = TypeVar("Thing", bound=Owned)


class _Restorer:
    def __init__(self, user: User, archive: Unpacked) -> None:
        self.user, self.archive = user, archive
        self.added: Counter[str] = Counter()
        self.newly_pictured: list[Design] = []
        self.held: dict[tuple[type[Owned], str, datetime], list[Any]] = defaultdict(list)

    def run(self) -> None:
        user, entries = self.user, self.archive.entries
        kinds: tuple[Iterable[Owned], ...] = (
            Faction.objects.owned_by(user),
            Design.objects.owned_by(user),
            Pilot.objects.owned_by(user),
            Fleet.objects.owned_by(user).whole(),
            Battle.objects.owned_by(user).defer("packed_report"),
        )
        for things in kinds:
            for thing in things:
                self.held[type(thing), thing.game, thing.created].append(thing)
        self._traits()
        self.designs = {entry.id: self._design(entry) for entry in entries.designs}
        self.factions = {entry.id: self._faction(entry) for entry in entries.factions}
        self.editions = {entry.id: self._edition(entry) for entry in entries.editions}
        self.battles = {entry.id: self._battle(entry) for entry in entries.battles}
        self.pilots = {entry.id: self._pilot(entry) for entry in entries.pilots}
        for entry in entries.fleets:
            self._fleet(entry)

    def _keep(
        self,
        model: type[Thing],
        entry: manifest.Entry,
        is_it: Callable[[Thing], bool],
        create: Callable[[], Thing],
    ) -> Thing:
        candidates: list[Thing] = self.held[model, entry.game, entry.created]
        if thing := next(filter(is_it, candidates), None):
            candidates.remove(thing)
            return thing
        thing = create()
        self._record(thing, entry)
        return thing

    def _record(self, new: Owned, entry: manifest.Entry) -> None:
        type(new)._default_manager.filter(pk=new.pk).update(created=entry.created)
        self.added[new.kind] += 1

    def _traits(self) -> None:
        """An account has each definition once, so a trait is known by that alone."""
        kept = {(row.game, row.snapshot()) for row in OwnTrait.objects.owned_by(self.user)}
        for entry in self.archive.entries.traits:
            if (entry.game, content := self.archive.traits[entry.id]) not in kept:
                kept.add((entry.game, content))
                trait = keep_trait(user=self.user, game=entry.game, content=content)
                self._record(trait, entry)

    def _faction(self, entry: manifest.FactionEntry) -> Faction:
        content, army = self.archive.factions[entry.id], self.archive.drafts[entry.id]

        def create() -> Faction:
            faction = create_faction(
                user=self.user, game=entry.game, content=content, credit=entry.credit
            )
            if entry.draft:
                parts = parts_of(army, [self.designs[pk].pk for pk in entry.draft.designs])
                save_draft(user=self.user, faction=faction, parts=parts)
            return faction

        def is_it(held: Faction) -> bool:
            # An archive without a list may be of a faction that has been given one since.
            return read_draft(held).army == army if entry.draft else held.snapshot() == content

        return self._keep(Faction, entry, is_it, create)

    def _edition(self, entry: manifest.EditionEntry) -> Edition:
        army, faction = self.archive.editions[entry.id], self.factions.get(entry.faction or "")
        edition, is_new = restore_edition(self.user, entry, army, faction, self.designs)
        if is_new:
            self.added["edition"] += 1
        return edition

    def _outfit(self, fleet: manifest.FleetEntry, ship: manifest.ShipEntry) -> Outfit:
        if not (fleet.edition and ship.listing):
            return "", ship.refit
        place, _ = self.archive.listed(fleet, ship.listing)
        return self.editions[fleet.edition].design_ids[place], ship.refit

    def _design(self, entry: manifest.DesignEntry) -> Design:
        content, path = self.archive.designs[entry.id]
        picture = ContentFile(path.read_bytes(), path.name) if path else None

        def create() -> Design:
            design = create_design(
                user=self.user,
                game=entry.game,
                content=content,
                picture=picture,
                credit=entry.credit,
            )
            self.newly_pictured.append(design)
            return design

        design = self._keep(Design, entry, lambda held: held.snapshot() == content, create)
        # Another part of the same account may have brought the design without its picture.
        if picture and not design.picture:
            design = update_design(user=self.user, design=design, content=content, picture=picture)
            self.newly_pictured.append(design)
            self.added["picture"] += 1
        return design

    def _battle(self, entry: manifest.BattleEntry) -> Battle:
        battle = self.archive.battles[entry.id].battle

        def create() -> Battle:
            battle.owner = self.user
            battle.save(force_insert=True)
            return battle

        # A report never changes, so there is no need to unpack the stored one.
        return self._keep(Battle, entry, lambda held: str(held) == str(battle), create)

    def _pilot(self, entry: manifest.PilotEntry) -> Pilot:
        recruit = self.archive.pilots[entry.id]
        content, status = recruit.pilot, recruit.status
        create = partial(
            create_pilot, user=self.user, game=entry.game, content=content, status=status
        )
        pilot = self._keep(Pilot, entry, lambda held: held.snapshot() == content, create)
        sorties = [self._sortie(pilot, sortie) for sortie in entry.sorties]
        Sortie.objects.bulk_create(sorties, ignore_conflicts=True)
        return pilot

    def _sortie(self, pilot: Pilot, entry: manifest.SortieEntry) -> Sortie:
        record = self.archive.battles[entry.battle].ships[entry.ship]
        copied = {key: getattr(record, key) for key in ("design", "fate", "kills")}
        return Sortie(pilot=pilot, battle=self.battles[entry.battle], ship=record.id, **copied)

    def _fleet(self, entry: manifest.FleetEntry) -> Fleet:
        content = self.archive.fleets[entry.id]

        def create() -> Fleet:
            fleet = create_fleet(
                user=self.user,
                game=entry.game,
                name=content.name,
                faction=self.factions[entry.faction] if entry.faction else None,
                edition=self.editions[entry.edition] if entry.edition else None,
                points_limit=content.points_limit,
                doctrine=content.doctrine,
                credit=entry.credit,
            )
            crewed = [
                (self.designs[ship.design], {r: self.pilots[pk] for r, pk in ship.crew.items()})
                for ship in entry.ships
            ]
            launch(fleet, crewed, [self._outfit(entry, ship) for ship in entry.ships])
            return fleet

        return self._keep(Fleet, entry, lambda held: held.snapshot() == content, create)


def import_archive(*, user: User, data: bytes | IO[bytes]) -> Counter[str]:
    """Returns how many things of each kind were added. All of them are private."""
    with TemporaryDirectory() as scratch:
        # The slow checks come first, so that they hold no lock.
        archive = Unpacked(BytesIO(data) if isinstance(data, bytes) else data, Path(scratch))
        return _restore(user, archive)


def _restore(user: User, archive: Unpacked) -> Counter[str]:
    restorer = _Restorer(user, archive)
    try:
        with transaction.atomic():
            take_turn(user)
            restorer.run()
    except Exception:
        # Files are not rolled back with the rows that name them.
        for design in restorer.newly_pictured:
            design.picture.delete(save=False)
        raise
    return restorer.added
