from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from battles import art
from battles.engine.core import fleet as engine
from battles.engine.core.ruleset import RuleSet
from battles.forms import TextField
from fleet.accounts.models import SignedInRequest
from fleet.collection.editing import EditForm, collection_page
from fleet.collection.factions.emblems import emblem_bytes
from fleet.collection.factions.models import Faction
from fleet.collection.factions.services import create_faction

ORIGINALS = 6
"""So many stock, own and public factions are offered to copy. Any other's page has a button."""


@login_required
@require_safe
def faction_list(request: SignedInRequest) -> HttpResponse:
    return collection_page(request, "collection/factions/list.html", Faction.objects.all())


@require_safe
def detail(request: HttpRequest, pk: str) -> HttpResponse:
    faction = Faction.objects.find_visible(request, pk).as_seen_by(request.user)
    return render(request, "collection/factions/detail.html", {"faction": faction})


@require_safe
def emblem(request: HttpRequest, key: str) -> HttpResponse:
    """Send an uploaded emblem. Only someone who was shown its faction can know its key.

    A file from another server may name an emblem that this one lacks. A chevron stands in for it.
    """
    if png := emblem_bytes(key):
        forever = {"Cache-Control": "private, max-age=31536000, immutable"}
        return HttpResponse(png, content_type="image/png", headers=forever)
    return HttpResponse(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-62 -62 124 124">'
        f'<path fill="#fff" fill-rule="evenodd" d="{art.emblem("chevron")}"/></svg>',
        content_type="image/svg+xml",
    )


class NameForm(EditForm):
    name = TextField(
        widget=forms.TextInput({"autofocus": True}),
        help_text="That is all it needs. Its colours and its ships come next.",
    )


@login_required
def new(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    """Found a faction with only a name, or choose one to copy or a spreadsheet to start from."""
    user, form = request.user, NameForm(request.POST or None)

    def found() -> Faction:
        content = engine.Faction(name=form.cleaned_data["name"])
        return create_faction(user=user, game=rules.key, content=content)

    if faction := form.attempt(found):
        return redirect("workshop:part", faction.pk, "look")
    factions = Faction.objects.filter(game=rules.key).select_related("owner").order_by("-created")
    others = factions.public().exclude(owner=None).exclude(owner=user)
    groups = (factions.stock(), factions.owned_by(user), others)
    originals = [each.as_seen_by(user) for group in groups for each in group[:ORIGINALS]]
    context = {"form": form, "rules": rules, "originals": originals}
    return render(request, "collection/factions/new.html", context)
