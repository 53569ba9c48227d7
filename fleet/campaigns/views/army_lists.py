from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from battles.engine.core.errors import BadInput
from battles.forms import refusals_in
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.entries.army_lists import approving
from fleet.campaigns.entries.army_lists.forms import ListForm
from fleet.campaigns.models import Pin
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.views.frame import find, run_by, show


@login_required
def army_lists(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = run_by(request, pk)
    form = ListForm(campaign, request.user, request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            required = form.cleaned_data["required"]
            approving.add_list(
                user=request.user, campaign=campaign, edition=form.chosen, required=required
            )
            return redirect("campaigns:army_lists", pk)
    return show(request, campaign, "entries/army_lists", form=form)


@login_required
@require_POST
def remove_list(request: SignedInRequest, pk: str, edition_id: str) -> HttpResponse:
    approving.remove_list(user=request.user, campaign=run_by(request, pk), edition_id=edition_id)
    return redirect("campaigns:army_lists", pk)


@login_required
@require_POST
def approve_list(request: SignedInRequest, pk: str) -> HttpResponse:
    """Approves the whole list that a waiting fleet is built from."""
    pin = find(Pin, request, pk)
    require_organiser(request.user, pin.campaign)
    if edition := approving.list_behind(pin):
        if edition.pk != request.POST.get("edition"):
            raise BadInput("This fleet has moved to another edition. Review it again.")
        approving.add_list(user=request.user, campaign=pin.campaign, edition=edition)
    return redirect("campaigns:organise", pin.campaign_id)
