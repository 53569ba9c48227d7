"""Uploaded emblems in a zip, where each is `emblems/KEY.png`."""

from collections.abc import Iterable
from zipfile import ZIP_STORED, ZipFile

from fleet.accounts.models import User
from fleet.collection.factions.emblems import emblem_bytes, keep_emblem, read_exported
from fleet.exchange.formats.zips import MB, Zip


def write_emblems(keys: Iterable[str], archive: ZipFile) -> None:
    for key in sorted(set(keys)):
        if png := emblem_bytes(key):
            archive.writestr(f"emblems/{key}.png", png, ZIP_STORED)


def import_emblem(user: User, key: str, archive: Zip, folder: str = "") -> None:
    """Store the emblem with this key, if the zip has it and this server does not."""
    if (path := f"{folder}emblems/{key}.png") in archive.members and not emblem_bytes(key):
        keep_emblem(user=user, emblem=read_exported(key, archive.read(path, MB)))
