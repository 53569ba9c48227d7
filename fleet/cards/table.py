"""Table mode: a fleet's boxes to tick, on a phone that may lose its connection.

The ticks live in the browser. The page, its style and its script are all cacheable, because on
plain http there is no service worker and the browser's own cache is all that can reopen them.
"""

import hashlib
import re
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from battles.art import silhouette_of
from battles.engine.core.fleet import MAX_SHIPS
from fleet.cards.content import Card, card_of, trait_notes
from fleet.cards.table_mission import mission_at_table
from fleet.collection.fleets.models import Fleet

DAY = 24 * 60 * 60
WEEK = 7 * DAY
BUNDLES = {
    "style": (
        "text/css",
        "site/theme.css",
        "site/layout.css",
        "site/forms.css",
        "site/parts.css",
        "site/space.css",
        "site/cards.css",
        "battles/mission.css",
        "cards/table.css",
    ),
    "script": ("text/javascript", "site/theme.js", "cards/ticks.js", "cards/table.js"),
    "worker": ("text/javascript", "cards/worker.js"),
}


@dataclass(frozen=True)
class TableShip:
    id: str
    """What the names of its ticks begin with."""
    silhouette: str
    card: Card


def _stamp(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:12]


def _read(path: str) -> bytes:
    return Path(str(finders.find(path))).read_bytes()


def _embedded(drawing: re.Match[bytes]) -> bytes:
    return b'url("data:image/svg+xml;base64,%b")' % b64encode(_read(f"site/{drawing[1].decode()}"))


@cache
def _bundle(name: str) -> bytes:
    # A bundle is not served from the static folder, where its styles look for fonts and drawings.
    whole = b"\n".join(map(_read, BUNDLES[name][1:]))
    whole = re.sub(rb'url\("([\w-]+\.svg)"\)', _embedded, whole)
    return whole.replace(b"../fonts/", static("fonts/").encode())


@require_safe
@cache_control(public=True, max_age=365 * DAY)
def bundle(request: HttpRequest, name: str) -> HttpResponse:
    """Its address carries a stamp of its content, so it can be kept for good."""
    return HttpResponse(_bundle(name), content_type=f"{BUNDLES[name][0]}; charset=utf-8")


def render_table(request: HttpRequest, name: str, subject: Model, **shown: object) -> HttpResponse:
    release = _stamp([_bundle(each) for each in BUNDLES])
    frame = {
        "subject": subject,
        "most_kills": MAX_SHIPS,
        "release": release,
        # The page compares this with the server's, to learn that its cached copy is old.
        "edition": _stamp((subject, shown, release)),
    }
    return render(request, f"cards/table/{name}.html", frame | shown)


@require_safe
@cache_control(private=True, max_age=WEEK)
@conditional_page
def page(request: HttpRequest, pk: str) -> HttpResponse:
    fleet = Fleet.objects.whole().find_visible(request, pk)
    content, rules = fleet.snapshot(), fleet.rules
    ships = [
        TableShip(row.pk, silhouette_of(ship.design, rules), card_of(rules, ship, content.faction))
        for row, ship in zip(fleet.ships.all(), content.ships, strict=True)
    ]
    return render_table(
        request,
        "fleet",
        fleet,
        ships=ships,
        faction=content.faction,
        faction_traits=trait_notes(rules, content.faction.traits),
        owned=fleet.is_owned_by(request.user),
        **mission_at_table(request, rules),
    )
