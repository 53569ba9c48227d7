from collections import defaultdict
from functools import cache
from typing import Any

from django.apps import apps
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, QuerySet, Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from battles.alphabet import plain
from battles.engine.core.ruleset import RuleSet
from battles.filters import own_page, page_of
from battles.ownership import is_id
from fleet.accounts.models import SignedInRequest
from fleet.collection.pilots.forms import PilotForm, RosterFilter
from fleet.collection.pilots.models import Pilot, Sortie
from fleet.collection.pilots.services import delete_pilots, free_callsign
from fleet.collection.traits.models import own_traits

RECORDS = Sortie.objects.values_list("pilot").annotate(Count("pk"), Sum("kills"))


@cache
def _every_posting() -> QuerySet[Any]:
    """Name the columns once, since that takes Django longer than it takes to narrow the query."""
    colours = ("fleet__edition__content__faction__colours", "fleet__faction__colours")
    seats: QuerySet[Any] = apps.get_model("lists", "Seat").objects.order_by("pk")
    return seats.values_list("pilot", "fleet__name", *colours)


def _postings(ids: list[str]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Find the names of each pilot's fleets, and the colours of the first."""
    fleets, colours = defaultdict(list), dict[str, list[str]]()
    for pk, name, *liveries in _every_posting().filter(pilot__in=ids):
        fleets[pk].append(name)
        colours.setdefault(pk, next(filter(None, liveries), []))
    return fleets, colours


@login_required
@require_safe
def pilot_list(request: SignedInRequest) -> HttpResponse:
    form = RosterFilter.of(request)
    page = own_page(request, form, Pilot.objects.all(), 48)
    ids = [pilot.pk for pilot in page]
    records = {pk: record for pk, *record in RECORDS.filter(pilot__in=ids)}
    fleets, colours = _postings(ids)
    rows = [(p, fleets[p.pk], colours.get(p.pk), *records.get(p.pk, (0, 0))) for p in page]
    return render(
        request, "collection/pilots/list.html", {"filter": form, "page": page, "rows": rows}
    )


@login_required
@require_POST
def delete_ticked(request: SignedInRequest) -> HttpResponse:
    ticked = list(filter(is_id, request.POST.getlist("pilot")))
    pilots = Pilot.objects.owned_by(request.user).filter(pk__in=ticked)
    if count := delete_pilots(user=request.user, pilots=pilots):
        messages.success(request, f"{count} {pluralize(count, 'pilot is,pilots are')} deleted.")
    else:
        messages.warning(request, "No one was ticked, so no one is deleted.")
    return redirect(f"{reverse('pilots:list')}?{request.GET.urlencode()}")


@login_required
@require_safe
def detail(request: SignedInRequest, pk: str) -> HttpResponse:
    pilot = Pilot.objects.owned_by(request.user).find(pk)
    sorties = pilot.sorties.select_related("battle").defer("battle__packed_report")
    seats = list(pilot.seats.select_related("fleet", "ship__design").order_by("pk"))
    context = {
        "pilot": pilot,
        "seats": seats,
        "fleets": sorted((seat.fleet.name for seat in seats), key=plain),
        "flag": seats[0].fleet.flag if seats else None,
        "page": page_of(request, sorties.order_by("-battle__created")),
    }
    return render(request, "collection/pilots/detail.html", context)


@login_required
def new(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    own = own_traits(request.user, rules)
    form = PilotForm(rules, request.POST or None, own=own, files=request.FILES or None)
    if pilot := form.attempt(lambda: form.save(request.user)):
        form.warn_of_pictures(request)
        messages.success(request, f"{pilot} has joined the roster.")
        return redirect(request.path if "another" in request.POST else pilot)
    return render(request, "collection/pilots/form.html", {"form": form, "rules": rules})


@login_required
def edit(request: SignedInRequest, pk: str) -> HttpResponse:
    pilot = Pilot.objects.owned_by(request.user).find(pk)
    own = own_traits(request.user, pilot.rules, pilot.snapshot())
    form = PilotForm(pilot.rules, request.POST or None, pilot, own, request.FILES or None)
    if form.attempt(lambda: form.save(request.user)):
        form.warn_of_pictures(request)
        return redirect(pilot)
    return render(
        request, "collection/pilots/form.html", {"form": form, "rules": pilot.rules, "pilot": pilot}
    )


@login_required
@require_safe
def callsign(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    """The form's name input, filled with a free callsign."""
    form = PilotForm(rules)
    form.initial["name"] = free_callsign(request.user, rules)
    return HttpResponse(str(form["name"]))
