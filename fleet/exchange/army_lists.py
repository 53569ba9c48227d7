"""A faction as one file: JSON, or a zip with its pictures."""

from io import BytesIO
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZipFile

from django.core.files.base import ContentFile
from django.http import FileResponse, HttpRequest
from django.views.decorators.http import require_safe

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.army_lists.lists import MAX_LISTED, ArmyList
from battles.engine.core.errors import BadInput
from battles.engine.registry import read_army
from fleet.accounts.models import User
from fleet.collection.army_lists.presentation import Shown, find_shown
from fleet.collection.pictures.uploads import as_upload, reencode
from fleet.exchange.army_file import MOST_LISTED_BYTES, MOST_ZIPPED, army_json
from fleet.exchange.emblems import emblems_in, import_emblem, write_emblems
from fleet.exchange.exports import json_file
from fleet.exchange.formats.zips import Zip, is_zip
from fleet.exchange.views import download

LIST = "list.json"
LONGEST_SIDE = 900
"""That of a stored picture, so that a whole list's are decoded quickly."""


def _zipped(shown: Shown) -> IO[bytes]:
    out = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with ZipFile(out, "w") as archive:
        archive.writestr(LIST, json_file(write_army(shown.army)))
        write_emblems(emblems_in(shown.army), archive)
        for place in range(len(shown.army.ships)):
            if pixels := shown.picture(place):
                suffix = PurePath(str(as_upload(pixels).name)).suffix
                archive.writestr(f"pictures/{place + 1}{suffix}", pixels)
    return out


@require_safe
def export(request: HttpRequest, kind: str, pk: str, form: str = "json") -> FileResponse:
    shown = find_shown(request, kind, pk)
    file = _zipped(shown) if form == "zip" else BytesIO(json_file(write_army(shown.army)))
    return download(file, shown.army.name, form)


def unzipped(file: IO[bytes]) -> Zip:
    return Zip(file, most_files=10 * MAX_LISTED, most_bytes=MOST_ZIPPED)


def read(user: User, file: IO[bytes]) -> tuple[ArmyList, dict[int, bytes]]:
    """Give the faction, and its pictures by their ship's place. Its emblem is stored at once."""
    if not is_zip(start := file.read(MOST_LISTED_BYTES + 1)):
        return read_army(army_json(start)), {}
    archive = unzipped(file)
    folder = archive.folder_of(LIST) or ""
    army = read_army(army_json(archive.read(folder + LIST, MOST_LISTED_BYTES)))
    names = {name.rpartition(".")[0]: name for name in archive.members}
    pictures = {}
    for place, listing in enumerate(army.ships):
        if name := names.get(f"{folder}pictures/{place + 1}"):
            try:
                picture = reencode(ContentFile(archive.read(name)), refuse_over=LONGEST_SIDE)
            except BadInput as error:
                raise BadInput(f"{listing.name}: {error.text}") from None
            pictures[place] = picture.read()
    for key in emblems_in(army):
        import_emblem(user, key, archive, folder)
    return army, pictures
