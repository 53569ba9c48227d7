"""Shares out a large account, so that each archive is small enough to import.

A part also holds whatever its things need, so the parts can be imported in any order.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast, Length

from battles.models import Battle
from battles.ownership import Owned
from fleet.accounts.models import User
from fleet.clubs.account_export import photos_by
from fleet.collection.army_lists.models import Draft, Edition
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Emblem, Faction
from fleet.collection.fleets.models import Fleet, Seat, Ship
from fleet.collection.pilots.models import Pilot, Sortie
from fleet.collection.shelves import shelvable_kinds
from fleet.exchange.archive import manifest
from fleet.exchange.archive.army_lists import published_pictures
from fleet.exchange.emblems import counters_and_portraits

ROOM_BYTES = manifest.MAX_BYTES * 9 // 10
"""For pictures and reports. The rest is for the manifest and the zip's own directory."""
ROOM_IN_MANIFEST = manifest.MAX_FILE_BYTES * 9 // 10
"""The rest is for own traits, which every part has, and others' editions."""
ENTRY_BYTES, SHIP_BYTES, LINK_BYTES = 600, 150, 100
GROWTH = 3
"""These overstate what a row takes in the manifest: a fixed part, and its columns grown so much."""
REPORT_LEVEL, REPORT_GROWTH = 2, 1.5
"""Reports are zipped quickly, and so take up to this many times the room that they do stored."""
COLUMNS: dict[type[Owned], tuple[str, ...]] = {
    Fleet: ("name", "credit", "doctrine"),
    Faction: ("name", "credit", "lore", "traits", "pilot_names", "ship_names"),
    Design: ("name", "credit", "stats", "traits", "weapons"),
    Pilot: ("name", "stats", "traits", "full_name", "story"),
    Battle: (),
    **dict.fromkeys(shelvable_kinds(), ("credit", "content")),
}


@dataclass
class Part:
    things: set[str] = field(default_factory=set)
    pictures: set[str] = field(default_factory=set)
    """The ids of the designs whose pictures it holds, of its editions' and of its photographs."""
    size: int = 0
    manifest_size: int = 0


def _lengths(rows: QuerySet[Any], key: str, *columns: str) -> Iterator[tuple[str, int]]:
    lengths = [Length(Cast(column, TextField())) for column in columns]
    for pk, *each in rows.values_list(key, *lengths):
        yield pk, GROWTH * sum(each)


class _Account:
    """The size of each of a user's things in a manifest, and the others that each needs."""

    def __init__(self, user: User) -> None:
        self.sizes: dict[str, int] = defaultdict(int)
        self.needs: dict[str, set[str]] = defaultdict(set)
        designs = Design.objects.owned_by(user).exclude(picture="").only("picture")
        self.files = {design.pk: design.picture for design in designs}
        for model, columns in COLUMNS.items():
            things = model.objects.owned_by(user).order_by("created")
            self._weigh(_lengths(things, "pk", *columns), ENTRY_BYTES)
        self._add_crews(user)
        self._add_lists(user)
        self.emblems = counters_and_portraits(user)
        self.sizes.update(dict.fromkeys(self.emblems, 0))
        self._link(self.emblems.items())
        for photo in photos_by(user):
            self.sizes[photo.pk], self.files[photo.pk] = 0, photo.picture

    def _weigh(self, lengths: Iterable[tuple[str, int]], fixed: int) -> None:
        for pk, length in lengths:
            self.sizes[pk] += fixed + length

    def _link(self, pairs: Iterable[tuple[str, str | None]], size: int = 0) -> None:
        for pk, needed in pairs:
            if needed in self.sizes:
                self.needs[pk].add(needed)
                self.sizes[pk] += size

    def _add_crews(self, user: User) -> None:
        ships = Ship.objects.filter(fleet__owner=user).order_by()
        self._weigh(_lengths(ships, "fleet", "refit"), SHIP_BYTES)
        self._link(ships.values_list("fleet", "design"))
        self._link(Fleet.objects.owned_by(user).values_list("pk", "faction"))
        self._link(Fleet.objects.owned_by(user).values_list("pk", "edition__faction"))
        seats = Seat.objects.filter(fleet__owner=user)
        self._link(seats.values_list("fleet", "pilot"), LINK_BYTES)
        sorties = Sortie.objects.filter(battle__owner=user)
        self._link(sorties.values_list("battle", "pilot"), LINK_BYTES)

    def _add_lists(self, user: User) -> None:
        drafts = Draft.objects.filter(faction__owner=user)
        self._weigh(_lengths(drafts, "faction", "army_list", "aces", "armoury"), ENTRY_BYTES)
        for faction, ships in drafts.values_list("faction", "army_list"):
            for ship in ships:
                # A draft repeats its designs.
                self._link([(faction, ship["design"])], self.sizes.get(ship["design"], 0))
        editions = Edition.objects.filter(faction__owner=user)
        self._weigh(_lengths(editions, "faction", "design_ids", "note"), ENTRY_BYTES)
        for faction, designs in editions.values_list("faction", "design_ids"):
            self._link((faction, design) for design in designs)
        for pk, rows in published_pictures(editions).items():
            self.sizes[pk] = ENTRY_BYTES + LINK_BYTES * len(rows)
            self._link([(pk, rows[0].edition.faction_id)])
            self.files[pk] = rows[0].picture

    def with_needs(self, pk: str) -> set[str]:
        return {pk}.union(*map(self.with_needs, self.needs.get(pk, ())))

    def picture_sizes(self) -> Iterator[tuple[str, int]]:
        yield from Emblem.objects.filter(pk__in=self.emblems).values_list("pk", Length("png"))
        for pk, picture in self.files.items():
            with suppress(FileNotFoundError):
                yield pk, picture.size


def parts_of(user: User) -> list[Part]:
    """Split an account into archives that can each be imported. Most accounts need only one."""
    account = _Account(user)
    pictures = dict(account.picture_sizes())
    reports = Battle.objects.owned_by(user).values_list("pk", Length("packed_report"))
    files = pictures | {pk: int(size * REPORT_GROWTH) for pk, size in reports}
    parts, placed = [Part()], set[str]()

    def weight(things: set[str]) -> int:
        return sum(account.sizes[pk] for pk in things - parts[-1].things)

    for pk in account.sizes:
        if pk in placed and pk not in files:
            continue
        things, part, size = account.with_needs(pk), parts[-1], files.get(pk, 0)
        manifest_is_full = part.manifest_size + weight(things) > ROOM_IN_MANIFEST
        too_many_bytes = size and part.size and part.size + size > ROOM_BYTES
        too_many_pictures = pk in pictures and len(part.pictures) >= manifest.MAX_PICTURES
        if part.things and (manifest_is_full or too_many_bytes or too_many_pictures):
            parts.append(part := Part())
        part.size += size
        part.manifest_size += weight(things)
        part.things |= things
        if pk in pictures:
            part.pictures.add(pk)
        placed |= things
    return parts
