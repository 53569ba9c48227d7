"""Army lists in an account archive: drafts, editions, and what ties a fleet's ships to them."""

from collections.abc import Mapping
from zipfile import ZipFile

import msgspec
from django.db.models import Q

from battles.engine.core.armies.file import write_army
from battles.engine.core.armies.lists import ArmyList
from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import Json, clean_text
from battles.engine.registry import read_army
from fleet.accounts.models import User
from fleet.armies.drafts import read_draft
from fleet.armies.editions import store_edition
from fleet.armies.models import Edition
from fleet.designs.models import Design
from fleet.exchange.archive import manifest
from fleet.exchange.files import decode_json
from fleet.factions.models import Faction


def write_draft(faction: Faction) -> manifest.DraftEntry | None:
    draft = read_draft(faction)
    if not any(draft.parts().values()):
        return None
    return manifest.DraftEntry(write_army(draft.army), draft.design_ids)


def write_editions(
    user: User,
    fleets: list[manifest.FleetEntry],
    factions: list[manifest.FactionEntry],
    archive: ZipFile,
) -> list[manifest.EditionEntry]:
    """Those that the user has published, and those that their fleets are built from."""
    own, entries = {faction.id for faction in factions}, []
    pinned = {fleet.edition for fleet in fleets if fleet.edition}
    for edition in Edition.objects.filter(Q(faction__owner=user) | Q(pk__in=pinned)).iterator(20):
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


def restore_edition(
    user: User,
    entry: manifest.EditionEntry,
    army: ArmyList,
    faction: Faction | None,
    designs: Mapping[str, Design],
) -> tuple[Edition, bool]:
    """The edition, and whether it is new. One that the user can see here already is used again.

    Someone else's that is not on this server comes without its faction, for their fleets alone.
    """
    if faction:
        alike = faction.editions.filter(number=entry.number)
    else:
        alike = Edition.objects.visible_to(user).filter(Q(pk=entry.id) | Q(created=entry.created))
    if held := next((edition for edition in alike if edition.army == army), None):
        return held, False
    if faction and alike.exists():
        return restore_edition(user, entry, army, None, designs)
    ids = [designs[pk].pk if faction and pk in designs else pk for pk in entry.designs]
    columns: Json = {"number": entry.number, "credit": entry.credit, "created": entry.created}
    return store_edition(army, ids, faction=faction, **columns), True
