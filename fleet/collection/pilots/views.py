from collections import defaultdict

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.ruleset import RuleSet
from battles.filters import own_page, page_of
from battles.ownership import is_id
from fleet.accounts.models import SignedInRequest
from fleet.collection.pilots.forms import PilotForm, RosterFilter
from fleet.collection.pilots.models import Pilot, Sortie
from fleet.collection.pilots.services import delete_pilots, free_callsign
from fleet.collection.traits.models import own_traits


@login_required
@require_safe
def pilot_list(request: SignedInRequest) -> HttpResponse:
    form = RosterFilter.of(request)
    page = own_page(request, form, Pilot.objects.all(), 50)
    ids = [pilot.pk for pilot in page]
    sorties = Sortie.objects.filter(pilot__in=ids).values_list("pilot")
    records = {pk: record for pk, *record in sorties.annotate(Count("pk"), Sum("kills"))}
    seated, fleets = Pilot.objects.filter(pk__in=ids, seats__isnull=False), defaultdict(list)
    for pk, name in seated.order_by("seats").values_list("pk", "seats__fleet__name"):
        fleets[pk].append(name)
    rows = [(pilot, fleets[pilot.pk], *records.get(pilot.pk, (0, 0))) for pilot in page]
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
    context = {
        "pilot": pilot,
        "seats": pilot.seats.select_related("fleet", "ship__design"),
        "fleets": pilot.seats.order_by("fleet__name__plain").values_list("fleet__name", flat=True),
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
