"""Uploaded emblems, counters and portraits in a zip, where each is `emblems/KEY.png`."""

from collections.abc import Iterable
from zipfile import ZIP_STORED, ZipFile

from battles.art import is_uploaded
from battles.engine.core.army_lists.lists import ArmyList
from fleet.accounts.models import User
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.models import Design
from fleet.collection.factions.emblems import emblem_bytes, keep_emblem, read_exported
from fleet.collection.pilots.models import Pilot
from fleet.exchange.formats.zips import MB, Zip


def emblems_in(army: ArmyList) -> list[str]:
    return [army.faction.emblem, *(listing.design.silhouette for listing in army.ships)]


def counters_and_portraits(user: User) -> dict[str, str]:
    """Map the key of each that the user's things bear to a design, pilot or faction that does."""
    editions = Edition.objects.filter(faction__owner=user, content__icontains='"own-')
    bearers = [
        *((key, str(each.faction_id)) for each in editions for key in emblems_in(each.army)),
        *Design.objects.owned_by(user).values_list("silhouette", "pk"),
        *Pilot.objects.owned_by(user).values_list("portrait", "pk"),
    ]
    return {key: pk for key, pk in bearers if is_uploaded(key)}


def write_emblems(keys: Iterable[str], archive: ZipFile) -> None:
    for key in sorted(set(keys)):
        if png := emblem_bytes(key):
            archive.writestr(f"emblems/{key}.png", png, ZIP_STORED)


def import_emblem(user: User, key: str, archive: Zip, folder: str) -> None:
    """Store the emblem with this key, if the zip has it and this server does not."""
    if (path := f"{folder}emblems/{key}.png") in archive.members and not emblem_bytes(key):
        keep_emblem(user=user, emblem=read_exported(key, archive.read(path, MB)))
