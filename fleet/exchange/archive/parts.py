"""Shares out a large account's pictures and reports, so that each archive can be imported.

Every part holds the whole collection, so the parts can be imported in any order.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from django.db.models.functions import Length

from battles.models import Battle
from fleet.accounts.models import User
from fleet.designs.models import Design
from fleet.exchange.archive import manifest
from fleet.factions.models import Faction
from fleet.lists.models import Fleet
from fleet.roster.models import Pilot

ROOM_BYTES = manifest.MAX_BYTES * 9 // 10
"""The rest is for the manifest and the zip's own directory."""


@dataclass
class Part:
    """The ids of the designs whose pictures it holds, and of its battles."""

    pictures: set[str] = field(default_factory=set)
    battles: set[str] = field(default_factory=set)
    size: int = 0

    def has_room(self, size: int) -> bool:
        return (
            self.size + size <= ROOM_BYTES
            and len(self.pictures) < manifest.MAX_PICTURES
            and len(self.battles) < manifest.MAX_THINGS
        )


def _picture_sizes(user: User) -> Iterator[tuple[str, int]]:
    designs = Design.objects.owned_by(user).exclude(picture="").only("picture")
    for design in designs.order_by("created"):
        with suppress(FileNotFoundError):
            yield design.pk, design.picture.size


def parts_of(user: User) -> list[Part]:
    """Just one, for nearly everybody."""
    parts = [Part()]

    def part_for(size: int) -> Part:
        if not parts[-1].has_room(size):
            parts.append(Part())
        parts[-1].size += size
        return parts[-1]

    for pk, size in _picture_sizes(user):
        part_for(size).pictures.add(pk)
    battles = Battle.objects.owned_by(user).order_by("created")
    for pk, size in battles.values_list("pk", Length("packed_report")):
        part_for(size).battles.add(pk)
    return parts


def too_numerous(user: User) -> list[str]:
    """The kinds of thing of which the user has more than any import takes."""
    return [
        str(model._meta.verbose_name_plural)
        for model in (Faction, Design, Pilot, Fleet)
        if model.objects.owned_by(user).count() > manifest.MAX_THINGS
    ]
