from io import BytesIO
from typing import IO, Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from fleet.accounts.models import SignedInRequest
from fleet.collection.fleets.models import Fleet
from fleet.exchange import exports, previews, services
from fleet.exchange.formats.schema import fleet_schema
from fleet.exchange.forms import NameForm
from fleet.exchange.models import Preview
from fleet.exchange.rosters import Roster, in_parts

form_page = require_http_methods(["GET", "HEAD", "POST"])


def download(file: IO[bytes], name: str, form: str) -> FileResponse:
    file.seek(0)
    response = FileResponse(
        file,
        as_attachment=True,
        filename=exports.download_name(name, form),
        content_type=exports.MEDIA_TYPES[form],
    )
    response["Cache-Control"] = "private, no-cache"
    return response


def _rules(game: str) -> RuleSet:
    if game not in GAMES:
        raise Http404("There is no such game.")
    return GAMES[game]


def posted(request: HttpRequest) -> dict[str, Any]:
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


def page_for(request: HttpRequest, name: str, form: forms.Form, **context: object) -> HttpResponse:
    status = 400 if form.errors else 200
    return render(request, f"exchange/{name}.html", {"form": form, **context}, status=status)


@login_required
@form_page
def preview(request: SignedInRequest, pk: str) -> HttpResponse:
    waiting = Preview.objects.owned_by(request.user).find(pk)
    if waiting.saved_to:
        return redirect(waiting.saved_to)
    if isinstance(subject := waiting.subject, Roster):
        form = forms.Form(**posted(request))
        page, context = "preview_roster", previews.roster_context(request.user, subject)
    else:
        form = NameForm(**posted(request), initial={"name": subject.name})
        page, context = "preview_fleet", previews.fleet_context(request.user, subject)
    if not form.is_valid():
        return page_for(request, page, form, preview=waiting, **context)
    saved_to = services.save_preview(user=request.user, preview=waiting, **form.cleaned_data)
    messages.success(request, "Imported.")
    return redirect(saved_to)


@require_safe
def export(request: HttpRequest, pk: str, form: str) -> FileResponse:
    fleet = Fleet.objects.whole().find_visible(request, pk)
    data = exports.export_fleet(fleet.snapshot(), fleet.appraisal, form)
    return download(BytesIO(data), fleet.name, form)


@login_required
@require_safe
def export_roster(request: SignedInRequest, game: str, form: str) -> FileResponse:
    roster, name = services.roster_of(request.user, _rules(game).key), f"{game} roster"
    if part := request.GET.get("part"):
        parts = {str(number): each for number, each in enumerate(in_parts(roster), 1)}
        if part not in parts:
            raise Http404("The roster has no such part.")
        roster, name = parts[part], f"{name} {part}"
    return download(BytesIO(exports.export_roster(roster, form)), name, form)


@require_safe
def template(request: HttpRequest, kind: str, game: str, form: str) -> FileResponse:
    write = exports.fleet_template if kind == "fleet" else exports.roster_template
    return download(BytesIO(write(_rules(game), form)), f"{game} {kind} template", form)


def published_schema(document: dict[str, Any]) -> HttpResponse:
    # Any site's validator may fetch it.
    headers = {"Access-Control-Allow-Origin": "*"}
    return JsonResponse(document, headers=headers, json_dumps_params={"indent": 1})


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return published_schema(fleet_schema())
