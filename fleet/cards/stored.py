"""Stored fleets and designs as things to print, and the downloads that result."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from battles.engine.core import fleet as engine
from battles.ownership import Shared
from fleet.cards.press import Printed
from fleet.cards.printing import Subject
from fleet.collection.designs.models import Design
from fleet.collection.factions.emblems import emblem_bytes
from fleet.collection.fleets.models import Fleet

CONTENT_TYPES = {
    "pdf": "application/pdf",
    "png": "image/png",
    "svg": "image/svg+xml",
    "zip": "application/zip",
}


def subject_of(request: HttpRequest, thing: Fleet | Design) -> Subject:
    link = _link(request, thing)
    if isinstance(thing, Design):
        alone = engine.Fleet(game=thing.game, name=thing.name, ships=(thing.ship,))
        return Subject(
            alone, lambda place: thing.picture_bytes(), link, numbered=False, uploads=emblem_bytes
        )
    designs = [ship.design for ship in thing.ships.all()]
    return Subject(
        thing.snapshot(),
        lambda place: designs[place].picture_bytes(),
        link,
        thing.appraisal.problems,
        uploads=emblem_bytes,
    )


def _link(request: HttpRequest, thing: Shared) -> str:
    return request.build_absolute_uri(thing.share_url) if thing.is_shared else ""


def download(printed: Printed, name: str, kind: str, *, inline: bool = False) -> HttpResponse:
    response = HttpResponse(printed.files[0], content_type=CONTENT_TYPES[kind])
    # Only what could be taken for a path, or could disguise the extension, is replaced.
    safe = re.sub(r"^\.|[/\\]", "_", "".join(c if c.isprintable() else " " for c in name))
    response["Content-Disposition"] = content_disposition_header(not inline, f"{safe}.{kind}") or ""
    response["Cache-Control"] = "private, no-cache"
    if printed.notice:
        response["X-Print-Notice"] = printed.notice
    return response
