from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.errors import BadInput
from battles.forms import refusals_in
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.entries.army_lists import approving
from fleet.campaigns.entries.army_lists.forms import ListForm
from fleet.campaigns.entries.joining import is_invited
from fleet.campaigns.models import Campaign, Entry, Pin
from fleet.campaigns.models.lists import list_key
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


@require_safe
def read_list(request: HttpRequest, pk: str, edition_id: str) -> HttpResponse:
    """Lead to a list's book or, with `?build=`, to a new fleet, with the reader's own key."""
    user, campaign = request.user, Campaign.objects.find(pk)
    entry, invite = campaign.entry_of(user), request.GET.get("invite", "")
    was_removed = entry is not None and entry.status == Entry.Status.REMOVED
    invited = bool(invite) and not was_removed and is_invited(user, campaign, invite)
    if not invited:
        Campaign.objects.find_visible(request, pk)
    if not (key := list_key(campaign, edition_id, user, invited)):
        raise Http404("This campaign no longer has that faction.")
    if "build" not in request.GET:
        return redirect(reverse("army_lists:edition", args=[edition_id], query={"key": key}))
    query = {"key": key, "edition": edition_id, "points_limit": campaign.points_limit or ""}
    return redirect(reverse("fleets:new", args=[campaign.game], query=query))
