"""An edition's own page, and the parts of a book that open on request."""

from collections.abc import Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.army_lists.identities import Named
from battles.engine.registry import GAMES
from fleet.accounts.models import SignedInRequest
from fleet.collection.army_lists import editions
from fleet.collection.army_lists.book import AceEntry, Entry
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.models import Edition
from fleet.collection.army_lists.presentation import find_shown
from fleet.collection.designs.forms import WeaponForm
from fleet.collection.factions.models import Faction
from fleet.collection.traits.models import own_traits


def _named(things: Sequence[Named], name: str) -> Named:
    for thing in things:
        if thing.name == name:
            return thing
    raise Http404("That is no longer in this faction.")


@login_required
@require_safe
def fit_weapon(request: SignedInRequest, pk: str) -> HttpResponse:
    """Render the designer's fields for one more weapon, filled in from the armoury."""
    faction = Faction.objects.owned_by(request.user).find(pk)
    chosen = _named(read_draft(faction).army.armoury, request.GET.get("name", ""))
    own = own_traits(request.user, faction.rules, chosen)
    form = WeaponForm(faction.rules, weapon=chosen, own=own)
    form.initial["identity"] = ""
    return render(request, "collection/designs/weapon.html", {"weapon": form})


@require_safe
def edition_page(request: HttpRequest, pk: str) -> HttpResponse:
    shown = find_shown(request, "edition", pk)
    faction = Faction.objects.visible_to(request.user, shown.key).filter(editions=pk).first()
    return render(
        request, "collection/army_lists/edition.html", {"shown": shown, "faction": faction}
    )


@require_safe
def options(request: HttpRequest, kind: str, pk: str, design_id: str) -> HttpResponse:
    """Price one ship's options, for a book that is too long to show them all at once."""
    army = (shown := find_shown(request, kind, pk)).army
    entry = Entry(GAMES[army.game], army, design_id, army.ships[shown.place_of(design_id)])
    context = {"prices": entry.options, "signed": True}
    return render(request, "collection/army_lists/prices.html", context)


@require_safe
def ace_prices(request: HttpRequest, kind: str, pk: str) -> HttpResponse:
    army = find_shown(request, kind, pk).army
    entry = AceEntry(GAMES[army.game], army, _named(army.aces, request.GET.get("name", "")))
    return render(request, "collection/army_lists/prices.html", {"prices": entry.prices})


@require_safe
def card(request: HttpRequest, kind: str, pk: str, design_id: str) -> HttpResponse:
    shown = find_shown(request, kind, pk)
    place, army = shown.place_of(design_id), shown.army
    rules = GAMES[army.game]
    context = {"rules": rules, "ship": army.ships[place].ship(rules), "flag": army.faction}
    return render(
        request, "collection/army_lists/card.html", context | {"picture": shown.picture(place)}
    )


@login_required
@require_POST
def copy(request: SignedInRequest, pk: str) -> HttpResponse:
    edition = Edition.objects.find_visible(request, pk)
    faction = editions.copy_edition(user=request.user, edition=edition)
    messages.success(request, f"This is your own copy of {edition}. Change it as you like.")
    return redirect(faction)
