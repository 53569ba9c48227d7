from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from battles import art
from battles.engine.core import fleet as engine
from battles.engine.core.ruleset import RuleSet
from fleet.accounts.models import SignedInRequest
from fleet.collection.editing import collection_page
from fleet.collection.factions.emblems import emblem_bytes
from fleet.collection.factions.forms import FactionForm
from fleet.collection.factions.models import Faction
from fleet.collection.factions.profile import profile
from fleet.collection.factions.services import create_faction, update_faction
from fleet.collection.traits.models import own_traits


@login_required
@require_safe
def faction_list(request: SignedInRequest) -> HttpResponse:
    return collection_page(request, "collection/factions/list.html", Faction.objects.all())


@require_safe
def detail(request: HttpRequest, pk: str) -> HttpResponse:
    faction = Faction.objects.find_visible(request, pk).as_seen_by(request.user)
    context = {"faction": faction, "profile": profile(faction.rules, faction.snapshot())}
    return render(request, "collection/factions/detail.html", context)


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


@login_required
def new(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    form = FactionForm(rules, request.POST or None, own=own_traits(request.user, rules))
    if faction := form.attempt(
        lambda: create_faction(user=request.user, game=rules.key, content=form.content())
    ):
        return redirect(faction)
    return _builder(request, form, None)


@login_required
def edit(request: SignedInRequest, pk: str) -> HttpResponse:
    faction = Faction.objects.owned_by(request.user).find(pk)
    own = own_traits(request.user, faction.rules, faction.snapshot())
    form = FactionForm(faction.rules, request.POST or None, faction, own)
    if form.attempt(
        lambda: update_faction(
            user=request.user, faction=faction, content=form.content(), revision=form.opened_on
        )
    ):
        return redirect(faction)
    return _builder(request, form, faction)


def _builder(request: HttpRequest, form: FactionForm, faction: Faction | None) -> HttpResponse:
    saved = faction.snapshot() if faction else engine.NO_FACTION
    shown = profile(form.rules, form.content() if form.is_bound else saved)
    context = {"form": form, "faction": faction, "rules": form.rules, "profile": shown}
    return render(request, "collection/factions/builder.html", context)


@login_required
@require_POST
def preview(request: HttpRequest, rules: RuleSet) -> HttpResponse:
    factions = Faction.objects.owned_by(request.user).filter(game=rules.key)
    saved = factions.find(editing).snapshot() if (editing := request.POST.get("faction")) else None
    form = FactionForm(rules, request.POST, own=own_traits(request.user, rules, saved))
    shown = profile(rules, form.content())
    return render(request, "collection/factions/preview.html", {"profile": shown, "rules": rules})
