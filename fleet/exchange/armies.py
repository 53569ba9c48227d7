"""An army list as one file, out and in."""

import json
from io import BytesIO

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from battles.engine.core.armies.file import write_army
from battles.engine.core.fleetfile import MAX_BYTES
from battles.engine.registry import read_army
from battles.forms import refusals_in
from fleet.accounts.models import SignedInRequest
from fleet.armies.editions import import_army
from fleet.armies.presentation import find_shown
from fleet.exchange.files import decode_json
from fleet.exchange.views import download, form_page, page_for, posted


class ArmyForm(forms.Form):
    file = forms.FileField(
        label="Army list file",
        help_text="The JSON file that a faction’s Export button gives, up to 1 MB.",
        widget=forms.FileInput({"accept": ".json"}),
    )


@require_safe
def export(request: HttpRequest, kind: str, pk: str) -> FileResponse:
    army = find_shown(request, kind, pk).army
    text = json.dumps(write_army(army), indent=1, ensure_ascii=False) + "\n"
    return download(BytesIO(text.encode()), army.name, "json")


@login_required
@form_page
def upload(request: SignedInRequest) -> HttpResponse:
    form = ArmyForm(**posted(request))
    if form.is_valid():
        with refusals_in(form):
            army = read_army(decode_json(form.cleaned_data["file"].read(MAX_BYTES + 1)))
            faction = import_army(user=request.user, army=army)
            messages.success(request, f"{faction} is imported. Publish it to build fleets from it.")
            return redirect("armies:write", faction.pk)
    return page_for(request, "import_army", form)
