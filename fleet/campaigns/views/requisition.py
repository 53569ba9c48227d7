"""The pages on which a player spends, and anyone who follows the campaign reads the statement."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.errors import BadInput
from battles.filters import page_of
from battles.forms import TextField, cleaned
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.careers.biographies import bays
from fleet.campaigns.careers.requisition import spending
from fleet.campaigns.careers.requisition.offers import Shop
from fleet.campaigns.careers.requisition.statement import statement_of
from fleet.campaigns.models import Entry, Result
from fleet.campaigns.recompute import squadron_of
from fleet.campaigns.views.frame import find, show

LINES = 25


class SpendForm(forms.Form):
    """Whichever of the page's buttons was pressed."""

    offer = TextField(required=False)
    take_back = TextField(required=False)
    automatic = forms.NullBooleanField(required=False)


@require_safe
def requisition(request: HttpRequest, pk: str) -> HttpResponse:
    entry = find(Entry, request, pk)
    campaign, squadron = entry.campaign, squadron_of(entry)
    if squadron is None or not campaign.careers:
        raise Http404("This entry has no requisition.")
    context: dict[str, object] = {"entry": entry, "squadron": squadron}
    context["page"] = page_of(request, statement_of(entry, squadron), LINES)
    if entry.is_managed_by(request.user) and entry.is_active and not campaign.finished:
        waiting = campaign.results.filter(Q(a=entry) | Q(b=entry), status__in=Result.WAITING)
        shop = Shop(entry, squadron)
        context |= {"shop": shop, "shelves": shop.shelves(), "bays": bays(entry, squadron)}
        context |= {"latest": spending.returnable(entry), "unconfirmed": waiting.first()}
    return show(request, campaign, "careers/requisition/fleet", **context)


@login_required
@require_safe
def workshop(request: SignedInRequest, pk: str) -> HttpResponse:
    spending.require_manager(request.user, entry := find(Entry, request, pk))
    shop, ship = Shop(entry, spending.spending_squadron(entry)), request.GET.get("ship", "")
    if ship not in shop.catalogue.ships:
        return redirect("campaigns:requisition", pk)
    context = {"entry": entry, "squadron": shop.squadron, "shop": shop}
    context |= {"name": shop.catalogue.name_of(ship), "shelves": shop.shelves(ship)}
    context["flyer"] = next(flyer for flyer in shop.squadron.ships if flyer.key == ship)
    return show(request, entry.campaign, "careers/requisition/ship", **context)


@login_required
@require_POST
def spend(request: SignedInRequest, pk: str) -> HttpResponse:
    user, entry = request.user, find(Entry, request, pk)
    spending.require_manager(user, entry)
    try:
        asked = cleaned(SpendForm(request.POST))
        if asked["take_back"]:
            spending.take_back(user=user, entry=entry, purchase=asked["take_back"])
        elif asked["automatic"] is not None:
            spending.set_replacement(user=user, entry=entry, automatic=asked["automatic"])
        else:
            spending.buy(user=user, entry=entry, offer=asked["offer"])
    except BadInput as error:
        messages.warning(request, error.text)
    return redirect("campaigns:requisition", pk)
