"""Army lists in an account archive: drafts, editions, and what ties a fleet's ships to them."""

from zipfile import ZipFile

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.army_lists.lists import ArmyList
from battles.engine.core.errors import BadInput
from battles.engine.core.nodes import clean_text
from battles.engine.registry import read_army
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.models import Edition
from fleet.collection.factions.models import Faction
from fleet.exchange.archive import manifest
from fleet.exchange.files import decode_json
from fleet.exchange.models import Import


def write_draft(faction: Faction) -> manifest.DraftEntry | None:
    draft = read_draft(faction)
    if not any(draft.parts().values()):
        return None
    return manifest.DraftEntry(write_army(draft.army), draft.design_ids)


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
            faction=edition.faction_id if edition.faction_id in own else None,
            designs=edition.design_ids,
        )
        archive.writestr(entry.path, msgspec.json.encode(edition.content))
        entries.append(entry)
    return entries


def checked_army(data: object, design_ids: list[str], game: str) -> ArmyList:
    army = read_army(data)
    if army.game != game:
        raise BadInput("its army list is for another game.")
    if not len(army.ships) == len(design_ids) == len(set(design_ids)):
        raise BadInput("its army list needs one design of its own for each ship.")
    return army


def checked_edition(entry: manifest.EditionEntry, file: bytes) -> ArmyList:
    entry.credit = clean_text(entry.credit, 250)
    army = checked_army(decode_json(file), entry.designs, entry.game)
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
