"""Print options and downloads, for anyone who may see the fleet or design."""

from dataclasses import replace
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fleet.cards.content import card_of
from fleet.cards.decks import deck_zip
from fleet.cards.forms import PrintForm
from fleet.cards.press import Format
from fleet.cards.printing import card_image, fleet_pack
from fleet.cards.stored import download, subject_of
from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet


def _find(request: HttpRequest, kind: str, pk: str) -> Fleet | Design:
    things = Fleet.objects.whole() if kind == "fleet" else Design.objects.all()
    return things.find_visible(request, pk)


@require_safe
def print_page(request: HttpRequest, kind: str, pk: str) -> HttpResponse:
    thing, form = _find(request, kind, pk), PrintForm(request.GET)
    subject, options = subject_of(request, thing), form.options()
    if kind == "design":
        del form.fields["cards_only"]
    key = thing.share_key if thing.key_query else ""
    look = {"size": options.size, "save_ink": "on" if options.save_ink else "", "key": key}
    context = {
        "thing": thing,
        "form": form,
        "key": key,
        "cards": [card_of(subject.rules, s, subject.fleet.faction) for s in subject.fleet.ships],
        "look": urlencode({name: value for name, value in look.items() if value}),
        "notice": subject.notice,
        "routes": {route: f"cards:{kind}_{route}" for route in ("pdf", "png", "svg")},
    }
    return render(request, "cards/print.html", context)


@require_safe
def pdf(request: HttpRequest, kind: str, pk: str) -> HttpResponse:
    thing, options = _find(request, kind, pk), PrintForm(request.GET).options()
    if kind == "design":
        options = replace(options, cards_only=True)
    return download(fleet_pack(subject_of(request, thing), options), f"{thing} cards", "pdf")


@require_safe
def deck(request: HttpRequest, pk: str) -> HttpResponse:
    subject = subject_of(request, _find(request, "fleet", pk))
    fleet, job, options = subject.fleet, subject.job(), PrintForm(request.GET).options()
    title = fleet.faction.name or fleet.name
    printed = deck_zip(job, subject.cards(job), title, subject.rules, options)
    return download(printed, f"{fleet.name} deck", "zip")


@require_safe
def image(request: HttpRequest, kind: str, pk: str, number: int, suffix: Format) -> HttpResponse:
    subject = subject_of(request, _find(request, kind, pk))
    if not 1 <= number <= len(subject.fleet.ships):
        raise Http404("There is no such ship.")
    ship = subject.fleet.ships[number - 1]
    printed = card_image(subject, number - 1, suffix, PrintForm(request.GET).options())
    return download(printed, (ship.pilot or ship.design).name, suffix)
