"""Stores an archive's things under a placeholder, a batch at a time.

No row here refers to one of the user's, or it would show on that one's page. So what they have
already is stored too, as a twin, for `handover` to leave out. A thing keeps the moment of its
creation: that and its content are how a second import knows it.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from django.core.files.storage import default_storage
from django.db import models
from django.utils import timezone
from msgspec.structs import asdict

from battles.bulk import one_of_many
from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.file import write_army
from battles.engine.core.errors import BadInput
from battles.engine.registry import GAMES
from battles.models import Battle
from battles.ownership import OwnedQuerySet
from fleet.accounts.models import User
from fleet.collection.army_lists.drafts import parts_of, read_draft, read_parts
from fleet.collection.army_lists.models import Draft, Edition, EditionPicture
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet, Seat, Ship
from fleet.collection.pilots.models import Background, Pilot, Sortie
from fleet.collection.shelves import shelvable_kinds
from fleet.collection.trait_editor.services import MAX_KEPT
from fleet.collection.traits.models import OwnTrait
from fleet.exchange.archive import manifest
from fleet.exchange.archive.army_lists import place_edition
from fleet.exchange.archive.reading import Unpacked, blaming
from fleet.exchange.emblems import emblems_in
from fleet.exchange.models import Arrival, Import

BATCH_ENTRIES = 200
BATCH_ROWS = 500
BATCH_SECONDS = 0.25
"""A batch is read and checked for this long, with no lock held, which also bounds its size."""


class Stage:
    def __init__(self, job: Import, archive: Unpacked) -> None:
        self.job, self.archive = job, archive
        kept = job.arrivals.values_list("kind", "entry", "pk", "twin")
        self.ids = {(kind, entry): (pk, twin) for kind, entry, pk, twin in kept}
        self.twins = {twin for _, twin in self.ids.values()}
        self.rows: list[models.Model] = []
        self.namesakes: dict[tuple[str, datetime], list[Any]] = {}
        self.listed: dict[str, list[str]] = {}

    @property
    def complete(self) -> bool:
        return len(self.ids) == self.archive.size

    def store_batch(self) -> bool:
        """Return False if the import has been stopped, or another worker has stored this batch."""
        before, self.rows = len(self.ids), []
        kind, first, entries = self.archive.entries_from(before, BATCH_ENTRIES)
        self._find_namesakes(kind, entries)
        stage, deadline = getattr(self, f"_{kind}"), time.monotonic() + BATCH_SECONDS
        for place, entry in enumerate(entries, first):
            arrival = Arrival(job=self.job, kind=kind, entry=entry.id)
            with blaming(kind, place):
                stage(entry, arrival)
            self.rows.append(arrival)
            self.ids[kind, entry.id] = arrival.pk, arrival.twin
            if len(self.rows) >= BATCH_ROWS or time.monotonic() > deadline:
                break
        return self._write(before)

    def _write(self, before: int) -> bool:
        rows = [
            row for row in self.rows if isinstance(row, Design | EditionPicture) and row.picture
        ]
        saved: dict[str, str] = {}
        stored = False
        try:
            # Editions may share a picture, and then they share its file.
            for row in rows:
                if (upload := str(row.picture.name)) not in saved:
                    row.picture.save(upload, row.picture.file, save=False)
                    saved[upload] = str(row.picture.name)
                row.picture = saved[upload]
            stored = self._insert(before)
        finally:
            # Files are not rolled back with the rows that name them.
            for name in () if stored else saved.values():
                default_storage.delete(name)
        return stored

    def _insert(self, before: int) -> bool:
        tables = defaultdict(list)
        for row in self.rows:
            tables[type(row)].append(row)
        unchanged = Import.objects.filter(
            pk=self.job.pk, status=Import.Status.RUNNING, staged=before
        )
        progress = {"staged": len(self.ids), "total": self.archive.size}
        with one_of_many():
            if not unchanged.update(**progress, advanced=timezone.now()):
                return False
            for model, rows in tables.items():
                model._default_manager.bulk_create(rows)
        return True

    def _find_namesakes(self, kind: str, entries: Sequence[manifest.Entry]) -> None:
        kinds: dict[str, list[OwnedQuerySet[Any]]] = {
            "designs": [Design.objects.all()],
            "factions": [Faction.objects.select_related("draft")],
            "pilots": [Pilot.objects.all()],
            "battles": [Battle.objects.defer("packed_report")],
            "fleets": [Fleet.objects.whole()],
            "missions": [model.objects.all() for model in shelvable_kinds()],
        }
        self.namesakes = defaultdict(list)
        times = [entry.created for entry in entries]
        for things in kinds.get(kind, ()):
            for thing in things.filter(owner=self.job.owner_id, created__in=times):
                self.namesakes[thing.game, thing.created].append(thing)

    def _twin(self, entry: manifest.Entry, is_it: Callable[[Any], bool]) -> str:
        for thing in self.namesakes[entry.game, entry.created]:
            if thing.pk not in self.twins and is_it(thing):
                self.twins.add(thing.pk)
                return str(thing.pk)
        return ""

    def _basics(self, entry: manifest.Entry, arrival: Arrival) -> dict[str, Any]:
        owner = self.job.placeholder_id
        return {"id": arrival.pk, "owner_id": owner, "game": entry.game, "created": entry.created}

    def _import_emblems(self, *keys: str) -> None:
        for key in keys:
            self.archive.import_emblem(User(pk=self.job.owner_id), key)

    def _staged(self, kind: str, pk: str) -> str:
        return self.ids[kind, pk][0]

    def _final(self, kind: str, pk: str) -> str:
        """Return the id that it will go by in the user's account."""
        staged, twin = self.ids[kind, pk]
        return twin or staged

    @cached_property
    def kept_traits(self) -> dict[str, set[engine.OwnTrait]]:
        kept = defaultdict(set)
        for row in OwnTrait.objects.filter(owner__in=(self.job.owner_id, self.job.placeholder_id)):
            kept[row.game].add(row.snapshot())
        return kept

    def _traits(self, entry: manifest.TraitEntry, arrival: Arrival) -> None:
        """An account has each definition once, so a trait is known by that alone."""
        content, kept = self.archive.trait(entry), self.kept_traits[entry.game]
        if content in kept:
            return
        if len(kept) >= MAX_KEPT:
            raise BadInput(f"it would give you over {MAX_KEPT} traits for its game, the limit.")
        kept.add(content)
        self.rows.append(OwnTrait(**self._basics(entry, arrival), **OwnTrait.columns(content)))

    def _designs(self, entry: manifest.DesignEntry, arrival: Arrival) -> None:
        content = self.archive.design(entry.id)
        self._import_emblems(content.silhouette)
        arrival.twin = self._twin(entry, lambda held: held.snapshot() == content)
        columns = self._basics(entry, arrival) | Design.columns(content)
        picture = self.archive.picture(entry, entry.picture) if entry.picture else ""
        self.rows.append(Design(**columns, credit=entry.credit, picture=picture))

    def _factions(self, entry: manifest.FactionEntry, arrival: Arrival) -> None:
        content, army = self.archive.faction(entry.id), self.archive.draft(entry)
        self._import_emblems(content.emblem)

        def is_it(held: Faction) -> bool:
            # An archive without a list may be of a faction that has been given one since.
            return read_draft(held).army == army if army else held.snapshot() == content

        arrival.twin = self._twin(entry, is_it)
        columns = self._basics(entry, arrival) | Faction.columns(content)
        self.rows.append(faction := Faction(**columns, credit=entry.credit))
        if army and entry.draft:
            designs = {
                (pk := self._final("designs", each)): Design(
                    pk=pk, game=entry.game, **Design.columns(self.archive.design(each))
                )
                for each in entry.draft.designs
            }
            draft = read_parts(faction, parts_of(army, list(designs)), designs)
            self.rows.append(Draft(faction=faction, **draft.parts()))

    def _editions(self, entry: manifest.EditionEntry, arrival: Arrival) -> None:
        army = self.archive.edition(entry.id)
        self._import_emblems(*emblems_in(army))
        faction, held_faction = self.ids["factions", entry.faction] if entry.faction else ("", "")
        twin, attached = place_edition(self.job, entry, army, held_faction)
        arrival.twin, arrival.edition_id = twin, twin or arrival.pk
        if twin:
            return
        ids = [
            self._final("designs", pk) if attached and ("designs", pk) in self.ids else pk
            for pk in entry.designs
        ]
        edition = Edition(
            id=arrival.pk,
            faction_id=faction if attached else None,
            number=entry.number,
            game=army.game,
            name=army.name,
            credit=entry.credit,
            created=entry.created,
            note=entry.note,
            content=write_army(army),
            design_ids=ids,
        )
        self.rows.append(edition)

    def _pictures(self, entry: manifest.PictureEntry, arrival: Arrival) -> None:
        """Give a picture to those of the user's own editions that lack it, and to no one else's."""
        places = {self._final("editions", pk): at for pk, at in self.archive.uses_of(entry)}
        owners = (self.job.owner_id, self.job.placeholder_id)
        editions = Edition.objects.filter(pk__in=places, faction__owner__in=owners)
        ships = {
            (pk, self._listing_ids(pk)[places[pk]]) for pk in editions.values_list("pk", flat=True)
        }
        ships -= set(
            EditionPicture.objects.filter(edition__in=editions).values_list("edition", "design_id")
        )
        if ships:
            picture = self.archive.picture(entry, entry.path)
            self.rows += (
                EditionPicture(edition_id=pk, design_id=design, picture=picture)
                for pk, design in sorted(ships)
            )

    def _pilots(self, entry: manifest.PilotEntry, arrival: Arrival) -> None:
        recruit = self.archive.recruit(entry.id)
        arrival.twin = self._twin(entry, lambda held: held.snapshot() == recruit.pilot)
        columns = self._basics(entry, arrival) | Pilot.columns(recruit.pilot)
        self._import_emblems(entry.portrait)
        columns |= Background(entry.full_name, entry.story, entry.portrait)._asdict()
        self.rows.append(Pilot(**columns, status=recruit.status, ace=entry.ace))

    def _battles(self, entry: manifest.BattleEntry, arrival: Arrival) -> None:
        report, flown = self.archive.battle(entry)
        battle = Battle.of(report, None)
        for column, value in self._basics(entry, arrival).items():
            setattr(battle, column, value)
        # A report never changes, so there is no need to unpack the stored one.
        arrival.twin = self._twin(entry, lambda held: str(held) == str(battle))
        told = Sortie.objects.filter(battle=arrival.twin).values_list("pilot", "ship")
        known = set(told) if arrival.twin else set()
        sorties = [
            Sortie(
                pilot_id=self._staged("pilots", pilot),
                battle=battle,
                ship=record.id,
                **{key: getattr(record, key) for key in ("design", "fate", "kills")},
            )
            for pilot, record in flown
            if (self._final("pilots", pilot), record.id) not in known
        ]
        if sorties or not arrival.twin:
            self.rows += [battle, *sorties]

    def _fleets(self, entry: manifest.FleetEntry, arrival: Arrival) -> None:
        content = self.archive.fleet(entry)
        arrival.twin = self._twin(entry, lambda held: held.snapshot() == content)
        if arrival.twin:
            return
        fleet = Fleet(
            **self._basics(entry, arrival),
            name=content.name,
            points_limit=content.points_limit,
            doctrine=asdict(content.doctrine),
            credit=entry.credit,
            edited_under=GAMES[entry.game].version,
        )
        if entry.edition:
            fleet.edition_id = self._final("editions", entry.edition)
        elif entry.faction:
            fleet.faction_id = self._staged("factions", entry.faction)
        self.rows.append(fleet)
        for position, each in enumerate(entry.ships):
            design = self._staged("designs", each.design)
            ship = Ship(fleet=fleet, design_id=design, position=position, refit=each.refit)
            if fleet.edition_id and each.listing:
                place, _ = self.archive.listed(entry, each.listing)
                ship.listing_id = self._listing_ids(fleet.edition_id)[place]
            self.rows.append(ship)
            self.rows += (
                Seat(fleet=fleet, ship=ship, role=role, pilot_id=self._staged("pilots", pk))
                for role, pk in each.crew.items()
            )

    def _missions(self, entry: manifest.MissionEntry, arrival: Arrival) -> None:
        kind, columns = self.archive.mission(entry)
        arrival.twin = self._twin(entry, lambda held: held.file == columns["content"])
        if not arrival.twin:
            self.rows.append(kind(**self._basics(entry, arrival) | columns))

    def _listing_ids(self, edition: str) -> list[str]:
        if edition not in self.listed:
            self.listed[edition] = Edition.objects.only("design_ids").get(pk=edition).design_ids
        return self.listed[edition]
