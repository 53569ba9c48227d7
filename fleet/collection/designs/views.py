from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.legality import design_problems
from battles.engine.core.ruleset import RuleSet
from battles.ownership import Owned
from fleet.accounts.models import SignedInRequest
from fleet.collection.designs.forms import DesignForm, TryOnForm, WeaponForm
from fleet.collection.designs.models import Design
from fleet.collection.designs.roles import roles
from fleet.collection.editing import collection_page
from fleet.collection.pictures.uploads import picture_response
from fleet.collection.traits.models import own_traits


@login_required
@require_safe
def design_list(request: SignedInRequest) -> HttpResponse:
    designs = Design.objects.select_related("owner")
    return collection_page(request, "collection/designs/list.html", designs)


@require_safe
def detail(request: HttpRequest, pk: str) -> HttpResponse:
    design = Design.objects.find_visible(request, pk)
    context = {"design": design, "rules": design.rules, "no_faction": engine.NO_FACTION}
    return render(request, "collection/designs/detail.html", context)


@require_safe
def picture(request: HttpRequest, pk: str) -> HttpResponseBase:
    return picture_response(Design.objects.find_visible(request, pk).picture)


@login_required
def new(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    return _edit(request, rules, None)


@login_required
def edit(request: SignedInRequest, pk: str) -> HttpResponse:
    design = Design.objects.owned_by(request.user).find(pk)
    return _edit(request, design.rules, design)


def _edit(request: SignedInRequest, rules: RuleSet, design: Design | None) -> HttpResponse:
    form, try_on = _forms(request, rules, design)
    if saved := form.attempt(lambda: form.save(request.user)):
        form.warn_of_pictures(request)
        return _saved(request, saved)
    context = _preview(request, form, try_on) | {"roles": [] if design else roles(rules)}
    return render(request, "collection/designs/designer.html", context)


@login_required
@require_POST
def preview(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    editing = request.POST.get("design")
    design = Design.objects.owned_by(request.user).find(editing) if editing else None
    context = _preview(request, *_forms(request, rules, design))
    return render(request, "collection/designs/preview.html", context)


@login_required
@require_safe
def weapon(request: HttpRequest, rules: RuleSet) -> HttpResponse:
    form = WeaponForm(rules, own=_own(request, rules))
    return render(request, "collection/designs/weapon.html", {"weapon": form})


def _own(
    request: HttpRequest, rules: RuleSet, design: Design | None = None
) -> list[engine.OwnTrait]:
    return own_traits(request.user, rules, design and design.snapshot())


def _saved(request: HttpRequest, design: Owned) -> HttpResponse:
    if "check" in request.POST:
        # The browser posts the form on to the lab, which lies above this app.
        return redirect("lab:balance", design.pk, preserve_request=True)
    return redirect(design)


def _forms(
    request: SignedInRequest, rules: RuleSet, design: Design | None
) -> tuple[DesignForm, TryOnForm]:
    try_on = TryOnForm(rules, request.user, request.POST)
    starts = {role.key: replace(role.design, name="") for role in roles(rules)}
    form = DesignForm(
        rules,
        request.POST or None,
        request.FILES or None,
        design,
        _own(request, rules, design),
        faction=try_on.flag(),
        start=starts.get(request.GET.get("role", "")),
        skill=try_on.cleaned_data.get("skill", ""),
    )
    return form, try_on


def _preview(request: HttpRequest, form: DesignForm, try_on: TryOnForm) -> dict[str, Any]:
    rules, design, ship = form.rules, form.design, form.ship
    kept = design.picture_bytes() if design and "remove_picture" not in request.POST else None
    return {
        "form": form,
        "try_on": try_on,
        "design": design,
        "rules": rules,
        "ship": ship,
        "picture": try_on.picture() or kept,
        "bill": rules.bill(ship, form.faction),
        "problems": [*form.faults(), *design_problems(rules, ship.design)],
    }
