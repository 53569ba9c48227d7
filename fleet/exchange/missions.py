"""A mission or an operation as one file, out and in."""

import json
from io import BytesIO

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from battles.engine.core.fleetfile import MAX_BYTES
from battles.forms import refusals_in
from fleet.accounts.models import SignedInRequest
from fleet.collection.shelves import kind_named, kind_of_file, store_file
from fleet.exchange.formats.decoding import decode_json
from fleet.exchange.formats.mission_schema import mission_schema
from fleet.exchange.formats.operation_schema import operation_schema
from fleet.exchange.forms import file_input
from fleet.exchange.views import download, form_page, page_for, posted, published_schema


class MissionFileForm(forms.Form):
    file = forms.FileField(
        label="Mission or operation file",
        help_text="The JSON file that its Export button gives, up to 1 MB.",
        widget=file_input(".json", MAX_BYTES),
    )


@require_safe
def export(request: HttpRequest, kind: str, pk: str) -> FileResponse:
    thing = kind_named(kind).objects.find_visible(request, pk)
    text = json.dumps(thing.file, indent=1, ensure_ascii=False) + "\n"
    return download(BytesIO(text.encode()), thing.name, "json")


@login_required
@form_page
def upload(request: SignedInRequest) -> HttpResponse:
    form = MissionFileForm(**posted(request))
    if form.is_valid():
        with refusals_in(form):
            file = decode_json(form.cleaned_data["file"].read(MAX_BYTES + 1))
            thing = store_file(user=request.user, kind=kind_of_file(file), file=file)
            messages.success(request, f"{thing} is imported.")
            return redirect(thing)
    return page_for(request, "import_mission", form)


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return published_schema(mission_schema())


@require_safe
def schema_of_operations(request: HttpRequest) -> HttpResponse:
    return published_schema(operation_schema())
