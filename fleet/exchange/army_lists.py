"""A faction as one file: JSON, or a zip with its pictures. A sheet of ships starts one too."""

import json
from functools import partial
from io import BytesIO
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZipFile

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.base import ContentFile
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.army_lists.lists import MAX_LISTED, ArmyList
from battles.engine.core.errors import BadInput
from battles.engine.registry import read_army
from battles.forms import refusals_in
from fleet.accounts.models import SignedInRequest, User
from fleet.collection.army_lists.editions import army_of, import_army
from fleet.collection.army_lists.presentation import Shown, find_shown
from fleet.collection.pictures.uploads import as_upload, reencode
from fleet.exchange.army_file import MOST_LISTED_BYTES, army_json
from fleet.exchange.emblems import emblems_in, import_emblem, write_emblems
from fleet.exchange.files import UNNAMED, read_fleet_file
from fleet.exchange.formats.zips import MB, Zip, is_zip
from fleet.exchange.forms import SheetForm, file_input
from fleet.exchange.sheets.layouts import faction_layout
from fleet.exchange.views import download, form_page, page_for, posted

LIST = "list.json"
MOST_ZIPPED = MOST_LISTED_BYTES + MAX_LISTED * 4 * MB
"""A stored picture that does not compress at all takes a little over 3 MB."""
LONGEST_SIDE = 900
"""That of a stored picture, so that a whole list's are decoded quickly."""
SHEETS = (".xlsx", ".csv", ".tsv", ".txt")


class ArmyForm(SheetForm):
    file = forms.FileField(
        required=False,
        help_text="A spreadsheet (xlsx or CSV), or the JSON or zip that a faction exports.",
        widget=file_input(",".join((*SHEETS, ".json", ".zip")), MOST_ZIPPED),
    )


def _json(army: ArmyList) -> bytes:
    return (json.dumps(write_army(army), indent=1, ensure_ascii=False) + "\n").encode()


def _zipped(shown: Shown) -> IO[bytes]:
    out = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with ZipFile(out, "w") as archive:
        archive.writestr(LIST, _json(shown.army))
        write_emblems(emblems_in(shown.army), archive)
        for place in range(len(shown.army.ships)):
            if pixels := shown.picture(place):
                suffix = PurePath(str(as_upload(pixels).name)).suffix
                archive.writestr(f"pictures/{place + 1}{suffix}", pixels)
    return out


@require_safe
def export(request: HttpRequest, kind: str, pk: str, form: str = "json") -> FileResponse:
    shown = find_shown(request, kind, pk)
    file = _zipped(shown) if form == "zip" else BytesIO(_json(shown.army))
    return download(file, shown.army.name, form)


def _read(user: User, file: IO[bytes]) -> tuple[ArmyList, dict[int, bytes]]:
    """Give the list, and its pictures by their ship's place. Its emblem is stored at once."""
    if not is_zip(start := file.read(MOST_LISTED_BYTES + 1)):
        return read_army(army_json(start)), {}
    archive = Zip(file, most_files=10 * MAX_LISTED, most_bytes=MOST_ZIPPED)
    army = read_army(army_json(archive.read(LIST, MOST_LISTED_BYTES)))
    names = {name.rpartition(".")[0]: name for name in archive.members}
    pictures = {}
    for place, listing in enumerate(army.ships):
        if name := names.get(f"pictures/{place + 1}"):
            try:
                picture = reencode(ContentFile(archive.read(name)), refuse_over=LONGEST_SIDE)
            except BadInput as error:
                raise BadInput(f"{listing.name}: {error.text}") from None
            pictures[place] = picture.read()
    for key in emblems_in(army):
        import_emblem(user, key, archive)
    return army, pictures


def _read_sheet(form: ArmyForm) -> tuple[ArmyList, tuple[str, ...]]:
    game, sheet = form.cleaned_data["game"], form.cleaned_data["sheet"]
    reading = form.read(partial(read_fleet_file, game=game, sheet=sheet, layout_of=faction_layout))
    fleet = reading.content
    named = replace(fleet, name="Imported faction") if fleet.name == UNNAMED else fleet
    return army_of(named), reading.notes


# The CSRF check reads the body, so it waits for the sign-in: no visitor gets so much stored.
@csrf_exempt
@login_required
@csrf_protect
@form_page
def upload(request: SignedInRequest) -> HttpResponse:
    form = ArmyForm(**posted(request), initial={"game": request.GET.get("game")})
    if form.is_valid():
        with refusals_in(form):
            notes: tuple[str, ...] = ()
            if (file := form.cleaned_data["file"]) and not file.name.lower().endswith(SHEETS):
                army, pictures = _read(request.user, file)
            else:
                (army, notes), pictures = _read_sheet(form), {}
            faction = import_army(user=request.user, army=army, pictures=pictures)
            messages.success(request, f"{faction} is imported, as a draft.")
            for note in notes:
                messages.warning(request, note)
            return redirect("workshop:part", faction.pk, "compare")
    return page_for(request, "import_army", form)
