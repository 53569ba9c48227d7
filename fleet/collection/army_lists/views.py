"""The pages on which a list is written, and an edition's own page."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.army_lists.changes import changes
from battles.engine.core.army_lists.identities import Named
from battles.engine.core.army_lists.lists import MAX_LISTED
from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import write_weapon
from battles.engine.core.nodes import Json
from battles.engine.registry import GAMES
from battles.forms import cleaned
from battles.ownership import revision_of
from fleet.accounts.models import SignedInRequest
from fleet.collection.army_lists import editions, writing
from fleet.collection.army_lists.book import AceEntry, Entry, book_of
from fleet.collection.army_lists.drafts import Manuscript, read_draft
from fleet.collection.army_lists.forms import AceForm, ArmouryForm, TermsForm
from fleet.collection.army_lists.models import Edition
from fleet.collection.army_lists.presentation import find_shown
from fleet.collection.designs.forms import WeaponForm
from fleet.collection.designs.models import Design
from fleet.collection.editing import EditForm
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
    request: HttpRequest,
    page: str,
    form: EditForm,
    save: Callable[[], None],
    stored: Json | None,
    **context: Any,
) -> HttpResponse:
    """Edit one part of a draft. `stored` is that part as it stands, or None for a new one."""

    def saved() -> Faction:
        save()
        faction: Faction = context["faction"]
        return faction

    form.initial["revision"] = stored and revision_of(stored)
    if faction := form.attempt(saved):
        return redirect("army_lists:write", faction.pk)
    return render(request, f"collection/army_lists/{page}.html", {"form": form, **context})


@login_required
def terms(request: SignedInRequest, pk: str, design_id: str) -> HttpResponse:
    faction, draft = _own(request, pk)
    if design_id not in draft.design_ids:
        raise Http404("That ship is no longer in this list.")
    listing = draft.army.ships[place := draft.design_ids.index(design_id)]
    own = own_traits(request.user, faction.rules, draft.army)
    form = TermsForm(faction.rules, draft, listing, request.POST or None, own)

    def save() -> None:
        writing.set_terms(
            user=request.user,
            faction=faction,
            design_id=design_id,
            revision=form.opened_on,
            **form.terms(),
        )

    stored = draft.parts()["army_list"][place]
    return _form_page(request, "terms", form, save, stored, faction=faction, listing=listing)


def _named(things: Sequence[Named], name: str, identity: str = "") -> Named:
    """A form sends back the identity that it was opened on, which outlasts a rename elsewhere."""
    for thing in things:
        if thing.identity == identity if identity else thing.name == name:
            return thing
    raise Http404("That is no longer in this list.")


@login_required
def ace(request: SignedInRequest, pk: str) -> HttpResponse:
    """Add an ace to the list, or edit the one that `?name=` names."""
    faction, draft = _own(request, pk)
    name, identity = request.GET.get("name"), request.POST.get("identity", "")
    old = _named(draft.army.aces, name, identity) if name else None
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
            revision=form.opened_on,
        )

    stored = draft.parts()["aces"][draft.army.aces.index(old)] if old else None
    return _form_page(request, "ace", form, save, stored, faction=faction, old=old)


@login_required
def weapon(request: SignedInRequest, pk: str) -> HttpResponse:
    """Add a weapon to the armoury, or edit the one that `?name=` names."""
    faction, draft = _own(request, pk)
    name, identity = request.GET.get("name"), request.POST.get("weapon-identity", "")
    old = _named(draft.army.armoury, name, identity) if name else None
    own = own_traits(request.user, faction.rules, draft.army)
    form = ArmouryForm(faction.rules, request.POST or None, "weapon", old, own)

    def save() -> None:
        writing.put_weapon(
            user=request.user,
            faction=faction,
            weapon=form.content(),
            old_name=old.name if old else "",
            revision=form.opened_on,
        )

    stored = write_weapon(old, ids=True) if old else None
    return _form_page(request, "weapon", form, save, stored, faction=faction, old=old)


@login_required
@require_safe
def fit_weapon(request: SignedInRequest, pk: str) -> HttpResponse:
    """Render the designer's fields for one more weapon, filled in from the armoury."""
    faction, draft = _own(request, pk)
    chosen = _named(draft.army.armoury, request.GET.get("name", ""))
    own = own_traits(request.user, faction.rules, chosen)
    form = WeaponForm(faction.rules, weapon=chosen, own=own)
    form.initial["identity"] = ""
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
