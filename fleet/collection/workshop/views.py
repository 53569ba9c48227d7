"""The page, and the answer to each edit that one of its forms makes."""

from contextlib import nullcontext
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from battles.engine.core.errors import BadInput
from battles.ownership import Stale
from fleet.accounts.models import SignedInRequest
from fleet.collection.workshop import editors
from fleet.collection.workshop.bench import Bench
from fleet.collection.workshop.own_traits import TraitEditor
from fleet.collection.workshop.parts import PARTS

EDITORS: dict[str, type[editors.Editor[Any]]] = {
    editor.key: editor
    for editor in (
        editors.LookEditor,
        editors.LoreEditor,
        editors.RulesEditor,
        editors.DesignEditor,
        editors.TermsEditor,
        editors.WeaponEditor,
        editors.PilotEditor,
        TraitEditor,
    )
}


def _frame(bench: Bench) -> dict[str, Any]:
    flag = bench.army.faction
    return {"faction": bench.faction, "rules": bench.rules, "shown": bench.shown, "flag": flag}


@login_required
@require_safe
def page(request: SignedInRequest, pk: str, part: str) -> HttpResponse:
    bench = Bench.open(request.user, pk)
    if part not in PARTS:
        raise Http404("A faction has no such part.")
    template, context = PARTS[part](bench, request.GET)
    context |= _frame(bench) | {"part": part}
    return render(request, f"collection/workshop/{template}.html", context)


def _faults(form: forms.Form) -> list[tuple[str, str]]:
    """List each fault of a form and of its weapons' forms, after the name of its control."""
    fields = (field for each in (form, *getattr(form, "weapons", ())) for field in each)
    found = [(f.html_name, f"{f.label}: {error}") for f in fields for error in f.errors]
    return found or [("", str(error)) for error in form.non_field_errors()]


@login_required
@require_POST
def edit(request: SignedInRequest, pk: str, key: str) -> HttpResponse:
    """Save one form. The reply redraws what the edit changed, but never what is being typed."""
    bench = Bench.open(request.user, pk)
    if key not in EDITORS:
        raise Http404("A faction has no such part.")
    editor = EDITORS[key](bench, request.GET.get("item", ""))
    form = editor.form_for(request.POST, request.FILES)
    if not form.is_valid():
        return _refusal(request, form, faults=_faults(form))
    try:
        # The new revision is read under the edit's own lock, so that it hides no later edit.
        # But no lock may be held while a picture is decoded.
        with nullcontext() if request.FILES else transaction.atomic():
            editor.save(form)
            saved = EDITORS[key](bench.reopened(), editor.item)
            context = _frame(saved.bench) | {"editor": saved, "revision": saved.revision}
    except Stale as error:
        return _refusal(request, form, stale=error)
    except BadInput as error:
        return _refusal(request, form, faults=[("", each) for each in error.sentences])
    context |= {
        "sent": form,
        "picture_faults": getattr(form, "picture_faults", ()),
        "redraws_pictures": request.FILES or "remove_picture" in request.POST,
    }
    return trigger_client_event(render(request, "collection/workshop/saved.html", context), "saved")


def _refusal(request: SignedInRequest, form: forms.Form, **why: object) -> HttpResponse:
    context = {"revision": form["revision"].data, **why}
    return render(request, "collection/workshop/status.html", context)
