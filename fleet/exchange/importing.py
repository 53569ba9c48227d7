"""The one page that imports a fleet, a roster, a faction, a mission or an operation.

Our own files say what they are. Only a spreadsheet needs its sender to say so.
"""

from collections.abc import Callable
from functools import partial
from typing import IO, Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import MAX_BYTES
from battles.engine.registry import GAMES
from battles.forms import refusals_in
from fleet.accounts.models import SignedInRequest
from fleet.collection.army_lists.editions import army_of, import_army
from fleet.collection.factions.models import Faction
from fleet.collection.shelves import kind_of_file, store_file
from fleet.exchange import army_lists, exports, services
from fleet.exchange.archive.manifest import MANIFEST
from fleet.exchange.army_file import MOST_LISTED_BYTES
from fleet.exchange.files import UNNAMED, Reading, read_fleet_file, read_roster_file
from fleet.exchange.formats.decoding import declared_format, decode_json
from fleet.exchange.formats.zips import is_zip
from fleet.exchange.forms import ImportForm
from fleet.exchange.rosters import in_parts
from fleet.exchange.sheets.layouts import faction_layout
from fleet.exchange.views import form_page, page_for, posted

Importer = Callable[[SignedInRequest, ImportForm], HttpResponse]


def _preview(
    read: Callable[..., Reading[Any]], request: SignedInRequest, form: ImportForm
) -> HttpResponse:
    reading = form.read_sheet(read)
    preview = services.open_preview(
        user=request.user, content=reading.content, notes=reading.notes, encoding=reading.encoding
    )
    return redirect(preview)


def _opened(request: SignedInRequest, faction: Faction, *notes: str) -> HttpResponse:
    messages.success(request, f"{faction} is imported, as a draft.")
    for note in notes:
        messages.warning(request, note)
    return redirect("workshop:part", faction.pk, "compare")


def _faction_sheet(request: SignedInRequest, form: ImportForm) -> HttpResponse:
    reading = form.read_sheet(partial(read_fleet_file, layout_of=faction_layout))
    fleet = reading.content
    army = army_of(replace(fleet, name="Imported faction") if fleet.name == UNNAMED else fleet)
    return _opened(request, import_army(user=request.user, army=army), *reading.notes)


def _faction_file(request: SignedInRequest, form: ImportForm) -> HttpResponse:
    army, pictures = army_lists.read(request.user, form.opened())
    return _opened(request, import_army(user=request.user, army=army, pictures=pictures))


def _mission_file(request: SignedInRequest, form: ImportForm) -> HttpResponse:
    file = decode_json(form.opened().read(MAX_BYTES + 1))
    thing = store_file(user=request.user, kind=kind_of_file(file), file=file)
    messages.success(request, f"{thing} is imported.")
    return redirect(thing)


def _account_archive(request: SignedInRequest, form: ImportForm) -> HttpResponse:
    raise BadInput("This is the archive of an account. Bring its zip in under “Whole account”.")


SHEETS: dict[str, Importer] = {
    "fleet": partial(_preview, read_fleet_file),
    "roster": partial(_preview, read_roster_file),
    "faction": _faction_sheet,
}
FORMATS: dict[str, Importer] = {
    "readyroom.fleet": SHEETS["fleet"],
    "readyroom.roster": SHEETS["roster"],
    "readyroom.army": _faction_file,
    "readyroom.mission": _mission_file,
    "readyroom.operation": _mission_file,
    "readyroom.account": _account_archive,
}


def _importer_of(file: IO[bytes]) -> Importer | None:
    """Tell one of our own files by its content."""
    start = file.read(MOST_LISTED_BYTES + 1)
    if is_zip(start):
        archive = army_lists.unzipped(file)
        if archive.folder_of(MANIFEST) is not None:
            return _account_archive
        return None if archive.folder_of(army_lists.LIST) is None else _faction_file
    # Only a faction's JSON may be so large, so its reader says what is wrong with a damaged one.
    is_large_json = len(start) > MAX_BYTES and b"{" in start[:8]
    return FORMATS.get(declared_format(start), _faction_file if is_large_json else None)


# The CSRF check reads the body, so it waits for the sign-in: no visitor gets so much stored.
@csrf_exempt
@login_required
@csrf_protect
@form_page
def page(request: SignedInRequest, kind: str = "fleet") -> HttpResponse:
    """Each part of the site leads here by its own address, which gives the usual `kind`."""
    form = ImportForm(**posted(request), initial={"kind": kind, "game": request.GET.get("game")})
    if form.is_valid():
        with refusals_in(form):
            importer = _importer_of(form.opened()) or SHEETS[form.cleaned_data["kind"] or kind]
            return importer(request, form)
    context: dict[str, Any] = {"kind": kind, "all_games": GAMES.values(), "forms": exports.READABLE}
    if kind == "roster":
        rosters = (services.roster_of(request.user, game) for game in GAMES)
        context["rosters"] = [(GAMES[r.game], in_parts(r)) for r in rosters if r.recruits]
    return page_for(request, "import", form, **context)
