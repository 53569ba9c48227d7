"""The pages on which a list is written, and an edition's own page."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.changes import changes
from battles.engine.core.army_lists.lists import MAX_LISTED
from battles.engine.core.errors import BadInput
from battles.engine.registry import GAMES
from battles.forms import cleaned, refusals_in
from fleet.accounts.models import SignedInRequest
from fleet.collection.army_lists import editions, writing
from fleet.collection.army_lists.book import book_of
from fleet.collection.army_lists.drafts import Manuscript, read_draft
from fleet.collection.army_lists.forms import AceForm, TermsForm
from fleet.collection.army_lists.models import Edition
from fleet.collection.army_lists.presentation import find_shown
from fleet.collection.designs.forms import WeaponForm
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.traits.models import own_traits


def _own(request: SignedInRequest, pk: str) -> tuple[Faction, Manuscript]:
    faction = Faction.objects.owned_by(request.user).find(pk)
    return faction, read_draft(faction)


@login_required
@require_safe
def write(request: SignedInRequest, pk: str) -> HttpResponse:
    return render(request, "collection/army_lists/write.html", _desk(*_own(request, pk)))


def _desk(faction: Faction, draft: Manuscript) -> dict[str, Any]:
    latest = faction.editions.first()
    designs = Design.objects.filter(game=faction.game)
    names = [design.name for design in draft.designs]
    renamed = latest.renamed(draft.design_ids, draft.army) if latest else {}
    return {
        "faction": faction,
        "book": book_of(faction.rules, draft.army, draft.design_ids),
        "problems": draft.problems(faction),
        "latest": latest,
        "published": editions.is_published(draft, latest),
        "changes": list(changes(faction.rules, latest.army, draft.army, renamed)) if latest else [],
        "next_number": latest.number + 1 if latest else 1,
        "most_ships": MAX_LISTED,
        "own_designs": designs.filter(owner=faction.owner_id).exclude(pk__in=draft.design_ids),
        "stock_designs": designs.stock().exclude(name__in=names),
    }


@login_required
@require_POST
def arrange(request: SignedInRequest, pk: str) -> HttpResponse:
    """Make one of the edits to a draft list that need no form of their own."""
    user, faction = request.user, Faction.objects.owned_by(request.user).find(pk)
    what = request.POST.get("what", "")
    match action := request.POST.get("action"):
        case "add":
            design = Design.objects.visible_to(user).find(what)
            writing.list_ship(user=user, faction=faction, design=design)
        case "up" | "down":
            places = -1 if action == "up" else 1
            writing.move_ship(user=user, faction=faction, design_id=what, places=places)
        case "remove_ship":
            writing.unlist_ship(user=user, faction=faction, design_id=what)
        case "remove_ace":
            writing.remove_ace(user=user, faction=faction, name=what)
        case "remove_weapon":
            writing.remove_weapon(user=user, faction=faction, name=what)
        case _:
            raise BadInput("that is not something that a list can do.", field="action")
    if "HX-Request" in request.headers:
        return render(request, "collection/army_lists/desk.html", _desk(*_own(request, pk)))
    return redirect("army_lists:write", pk)


def _form_page(
    request: HttpRequest, page: str, form: forms.Form, save: Callable[[], None], **context: Any
) -> HttpResponse:
    if form.is_valid():
        with refusals_in(form):
            save()
            return redirect("army_lists:write", context["faction"].pk)
    return render(request, f"collection/army_lists/{page}.html", {"form": form, **context})


@login_required
def terms(request: SignedInRequest, pk: str, design_id: str) -> HttpResponse:
    faction, draft = _own(request, pk)
    if design_id not in draft.design_ids:
        raise Http404("That ship is no longer in this list.")
    listing = draft.army.ships[draft.design_ids.index(design_id)]
    own = own_traits(request.user, faction.rules, draft.army)
    form = TermsForm(faction.rules, draft, listing, request.POST or None, own)

    def save() -> None:
        writing.set_terms(user=request.user, faction=faction, design_id=design_id, **form.terms())

    return _form_page(request, "terms", form, save, faction=faction, listing=listing)


@login_required
def ace(request: SignedInRequest, pk: str) -> HttpResponse:
    """Add an ace to the list, or edit the one that `?name=` names."""
    faction, draft = _own(request, pk)
    old = draft.army.ace(name := request.GET.get("name", ""))
    if name and not old:
        raise Http404("That ace is no longer in this list.")
    own = own_traits(request.user, faction.rules, draft.army)
    form = AceForm(faction.rules, draft, old, request.POST or None, own)

    def save() -> None:
        writing.put_ace(
            user=request.user,
            faction=faction,
            pilot=form.pilot(),
            design_ids=form.cleaned_data["ships"],
            story=form.cleaned_data["story"],
            old_name=old.name if old else "",
        )

    return _form_page(request, "ace", form, save, faction=faction, old=old)


def _weapon_named(draft: Manuscript, name: str) -> engine.Weapon:
    for weapon in draft.army.armoury:
        if weapon.name == name:
            return weapon
    raise Http404("That weapon is no longer in this armoury.")


@login_required
def weapon(request: SignedInRequest, pk: str) -> HttpResponse:
    """Add a weapon to the armoury, or edit the one that `?name=` names."""
    faction, draft = _own(request, pk)
    old = _weapon_named(draft, name) if (name := request.GET.get("name", "")) else None
    own = own_traits(request.user, faction.rules, draft.army)
    form = WeaponForm(faction.rules, request.POST or None, "weapon", old, own)

    def save() -> None:
        writing.put_weapon(user=request.user, faction=faction, weapon=form.content(), old_name=name)

    return _form_page(request, "weapon", form, save, faction=faction, old=old)


@login_required
@require_safe
def fit_weapon(request: SignedInRequest, pk: str) -> HttpResponse:
    """Render the designer's fields for one more weapon, filled in from the armoury."""
    faction, draft = _own(request, pk)
    chosen = _weapon_named(draft, request.GET.get("name", ""))
    own = own_traits(request.user, faction.rules, chosen)
    form = WeaponForm(faction.rules, weapon=chosen, own=own)
    return render(request, "collection/designs/weapon.html", {"weapon": form})


class _NumberForm(forms.Form):
    number = forms.IntegerField(required=False)


@login_required
@require_POST
def publish(request: SignedInRequest, pk: str) -> HttpResponse:
    faction = Faction.objects.owned_by(request.user).find(pk)
    try:
        number = cleaned(_NumberForm(request.POST))["number"]
        edition = editions.publish(user=request.user, faction=faction, number=number)
    except BadInput as error:
        messages.error(request, error.text)
        return redirect("army_lists:write", pk)
    share = "" if faction.is_shared else " Share the faction, and others can build from it too."
    messages.success(request, f"Edition {edition.number} is published.{share}")
    return redirect(faction)


@require_safe
def edition_page(request: HttpRequest, pk: str) -> HttpResponse:
    shown = find_shown(request, "edition", pk)
    faction = Faction.objects.visible_to(request.user, shown.key).filter(editions=pk).first()
    return render(
        request, "collection/army_lists/edition.html", {"shown": shown, "faction": faction}
    )


@require_safe
def card(request: HttpRequest, kind: str, pk: str, design_id: str) -> HttpResponse:
    shown = find_shown(request, kind, pk)
    if design_id not in shown.design_ids:
        raise Http404("That ship is not in this list.")
    place, army = shown.design_ids.index(design_id), shown.army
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
