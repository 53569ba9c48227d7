"""Army lists in an account archive: drafts, editions, and what ties a fleet's ships to them."""

import hashlib
from collections import defaultdict
from pathlib import PurePath
from zipfile import ZIP_STORED, ZipFile

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.army_lists.lists import ArmyList
from battles.engine.core.errors import BadInput
from battles.engine.core.nodes import clean_text
from battles.engine.registry import read_army
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.models import Edition, EditionPicture
from fleet.collection.factions.models import Faction
from fleet.collection.pictures.uploads import stored_bytes
from fleet.exchange.archive import manifest
from fleet.exchange.army_file import army_json
from fleet.exchange.models import Import


def write_draft(faction: Faction) -> manifest.DraftEntry | None:
    if not hasattr(faction, "draft"):
        return None
    army = (draft := read_draft(faction)).army
    if not any((army.ships, army.aces, army.armoury)):
        return None
    return manifest.DraftEntry(write_army(army), draft.design_ids)


def write_editions(
    editions: QuerySet[Edition], own: set[str], archive: ZipFile
) -> list[manifest.EditionEntry]:
    """`own` has the ids of the factions in the archive."""
    entries = []
    for edition in editions.iterator(20):
        entry = manifest.EditionEntry(
            id=edition.pk,
            game=edition.game,
            created=edition.created,
            number=edition.number,
            credit=edition.credit,
            note=edition.note,
            faction=edition.faction_id if edition.faction_id in own else None,
            designs=edition.design_ids,
        )
        archive.writestr(entry.path, msgspec.json.encode(edition.content))
        entries.append(entry)
    return entries


def published_pictures(editions: QuerySet[Edition]) -> dict[str, list[EditionPicture]]:
    """Group the editions' pictures by their file, under an id that each export gives it again."""
    files = defaultdict(list)
    rows = EditionPicture.objects.filter(edition__in=editions).select_related("edition")
    for row in rows.defer("edition__content", "edition__design_ids").order_by("pk"):
        files[hashlib.sha256(str(row.picture).encode()).hexdigest()[:12]].append(row)
    return files


def write_pictures(
    editions: QuerySet[Edition], wanted: set[str] | None, archive: ZipFile
) -> list[manifest.PictureEntry]:
    """Write all of the editions' pictures, or only those with the `wanted` ids."""
    entries = []
    for pk, rows in published_pictures(editions).items():
        first = rows[0]
        if (wanted is None or pk in wanted) and (pixels := stored_bytes(first.picture)):
            entry = manifest.PictureEntry(
                id=pk,
                game=first.edition.game,
                created=first.edition.created,
                path=f"pictures/{pk}{PurePath(str(first.picture)).suffix}",
                design=first.design_id,
                editions=[row.edition_id for row in rows],
            )
            archive.writestr(entry.path, pixels, ZIP_STORED)
            entries.append(entry)
    return entries


def checked_army(data: object, design_ids: list[str], game: str) -> ArmyList:
    army = read_army(data)
    if army.game != game:
        raise BadInput("its faction is for another game.")
    if not len(army.ships) == len(design_ids) == len(set(design_ids)):
        raise BadInput("its faction needs one design of its own for each ship.")
    return army


def checked_edition(entry: manifest.EditionEntry, file: bytes) -> ArmyList:
    entry.credit = clean_text(entry.credit, 250)
    army = checked_army(army_json(file), entry.designs, entry.game)
    if not army.ships:
        raise BadInput("an edition cannot have no ships.")
    return army


def place_edition(
    job: Import, entry: manifest.EditionEntry, army: ArmyList, held_faction: str
) -> tuple[str, bool]:
    """The id of the same edition if the user can see it here, and whether it has its faction.

    Someone else's comes without, for the user's fleets alone. So does one whose number is taken.
    """
    if entry.faction:
        rival = Edition.objects.filter(faction=held_faction, number=entry.number).first()
        if not rival or rival.army == army:
            return rival.pk if rival else "", True
    visible = Edition.objects.visible_to(job.owner or AnonymousUser())
    alike = visible.filter(Q(pk=entry.id) | Q(created=entry.created))
    return next((edition.pk for edition in alike if edition.army == army), ""), False
