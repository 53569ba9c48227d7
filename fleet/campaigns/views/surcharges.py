"""An entry's surcharge: waiting for it, an organiser's ruling, and the choice of reserves."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from battles.engine.core.errors import BadInput
from battles.forms import cleaned
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.entries import surcharges
from fleet.campaigns.models import Entry
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.views.forms import SurchargeForm
from fleet.campaigns.views.frame import find


@require_safe
def measuring(request: HttpRequest, pk: str) -> HttpResponse:
    """An entry's page asks this until its fleet is measured, and then loads again."""
    if (entry := find(Entry, request, pk)).is_being_measured:
        surcharges.revive(entry)
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()


@login_required
@require_POST
def rule(request: SignedInRequest, pk: str) -> HttpResponse:
    entry = find(Entry, request, pk)
    require_organiser(request.user, entry.campaign)
    surcharges.rule(user=request.user, entry=entry, **cleaned(SurchargeForm(request.POST)))
    messages.success(request, "Your ruling is in the audit trail. It counts from the next battle.")
    return redirect(entry)


@login_required
@require_POST
def choose_reserves(request: SignedInRequest, pk: str) -> HttpResponse:
    entry = find(Entry, request, pk)
    try:
        surcharges.choose_reserves(
            user=request.user, entry=entry, ships=request.POST.getlist("ships")
        )
    except BadInput as error:
        messages.error(request, f"Nothing was changed. {error.text}")
    else:
        messages.success(request, "Your choice counts from your next battle.")
    return redirect(entry)
