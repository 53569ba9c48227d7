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
from fleet.collection.designs.services import create_design, update_design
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
    form = DesignForm(rules, request.POST or None, request.FILES or None, own=_own(request, rules))
    if design := form.attempt(
        lambda: create_design(
            user=request.user,
            game=rules.key,
            content=form.content(),
            picture=form.cleaned_data["picture"],
        )
    ):
        return _saved(request, design)
    return render(request, "collection/designs/designer.html", _designer(request, form, None))


@login_required
def edit(request: SignedInRequest, pk: str) -> HttpResponse:
    design = Design.objects.owned_by(request.user).find(pk)
    own = _own(request, design.rules, design)
    form = DesignForm(design.rules, request.POST or None, request.FILES or None, design, own)
    if form.attempt(
        lambda: update_design(
            user=request.user,
            design=design,
            content=form.content(),
            revision=form.opened_on,
            picture=form.cleaned_data["picture"],
            remove_picture=form.cleaned_data.get("remove_picture", False),
        )
    ):
        return _saved(request, design)
    return render(request, "collection/designs/designer.html", _designer(request, form, design))


@login_required
@require_POST
def preview(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    editing = request.POST.get("design")
    design = Design.objects.owned_by(request.user).find(editing) if editing else None
    form = DesignForm(rules, request.POST, own=_own(request, rules, design))
    return render(request, "collection/designs/preview.html", _designer(request, form, design))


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


def _designer(request: SignedInRequest, form: DesignForm, design: Design | None) -> dict[str, Any]:
    rules, content = form.rules, form.content()
    try_on = TryOnForm(rules, request.user, request.POST)
    ship = try_on.ship(replace(content, name=content.name or "New design"))
    kept = design.picture_bytes() if design and "remove_picture" not in request.POST else None
    return {
        "form": form,
        "try_on": try_on,
        "design": design,
        "rules": rules,
        "ship": ship,
        "flag": try_on.flag(),
        "picture": try_on.picture() or kept,
        "bill": rules.bill(ship, try_on.flag()),
        "problems": [*form.faults(), *design_problems(rules, content)],
    }
