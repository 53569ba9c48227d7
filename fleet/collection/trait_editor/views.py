from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import get_text_list
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.errors import BadInput
from battles.engine.core.own_traits.vocabulary import KIND_NAMES
from battles.engine.core.ruleset import RuleSet
from battles.filters import Filter, own_page
from battles.ownership import Owned
from fleet.accounts.models import SignedInRequest
from fleet.collection.trait_editor import services
from fleet.collection.trait_editor.bearers import bearers_of
from fleet.collection.trait_editor.forms import ComposedForm, PlainForm, TraitForm, designs_to_try
from fleet.collection.trait_editor.previews import preview_of, without
from fleet.collection.traits.models import OwnTrait


@login_required
@require_safe
def trait_list(request: SignedInRequest) -> HttpResponse:
    page = own_page(request, form := Filter.of(request), OwnTrait.objects.all())
    strays = [own.name for _, own in services.strays(request.user)]
    return render(
        request,
        "collection/trait_editor/list.html",
        {"filter": form, "page": page, "strays": strays},
    )


@login_required
@require_POST
def keep_strays(request: SignedInRequest) -> HttpResponse:
    try:
        services.keep_traits(user=request.user, traits=services.strays(request.user))
    except BadInput as error:
        messages.error(request, error.text)
    return redirect("traits:list")


def _form(request: SignedInRequest, rules: RuleSet, trait: OwnTrait | None) -> TraitForm:
    plain = trait.definition.get("text") if trait else "plain" in request.GET
    kind = request.GET.get("kind", "")
    form_class = PlainForm if plain else ComposedForm
    return form_class(rules, request.POST or None, trait, kind if kind in KIND_NAMES else "ship")


def _composer(request: SignedInRequest, form: TraitForm) -> dict[str, Any]:
    designs = designs_to_try(request.user, form.rules)
    design = next((each for each in designs if each.pk == request.POST.get("design")), designs[0])
    bare = without(design.snapshot(), form.trait.snapshot() if form.trait else None)
    own = form.draft()
    return {
        "form": form,
        "rules": form.rules,
        "designs": designs,
        "tried_on": design,
        "preview": own and preview_of(form.rules, own, bare),
    }


def _compose(
    request: SignedInRequest, form: TraitForm, save: Callable[[], Owned], **context: object
) -> HttpResponse:
    if not (trait := form.attempt(save)):
        return render(
            request, "collection/trait_editor/composer.html", _composer(request, form) | context
        )
    if "test" in request.POST:
        return redirect("traits:test", trait.pk, preserve_request=True)
    messages.success(request, f"{trait} is saved. Tick it wherever you choose traits.")
    return redirect("traits:list")


@login_required
def new(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    form = _form(request, rules, None)
    return _compose(
        request,
        form,
        lambda: services.write_trait(user=request.user, game=rules.key, content=form.content()),
    )


@login_required
def edit(request: SignedInRequest, pk: str) -> HttpResponse:
    trait = OwnTrait.objects.owned_by(request.user).find(pk)
    form = _form(request, trait.rules, trait)
    bearers = partial(bearers_of, request.user, trait.game, trait.snapshot())

    def skipped() -> str:
        some, more = bearers(pinned=True)
        names = get_text_list([*map(str, some), *([f"{more} more"] if more else [])], "and")
        reason = "a fleet that is built from an edition changes only when it moves to another"
        return f"A change skips {names}, because {reason}." if some else ""

    def save() -> OwnTrait:
        saved = services.update_trait(
            user=request.user, trait=trait, content=form.content(), revision=form.opened_on
        )
        if saved.definition != trait.definition and (said := skipped()):
            messages.warning(request, said)
        return saved

    # The template calls these two, so a save that succeeds does not pay for them.
    return _compose(request, form, save, reached=lambda: bearers(), skipped=skipped)


@login_required
@require_POST
def preview(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    editing = request.POST.get("trait")
    traits = OwnTrait.objects.owned_by(request.user).filter(game=rules.key)
    form = _form(request, rules, traits.find(editing) if editing else None)
    return render(request, "collection/trait_editor/preview.html", _composer(request, form))
