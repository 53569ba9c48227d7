"""Looking after guests, and a guest's claiming of their entry."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from battles.engine.core.errors import BadInput
from battles.forms import cleaned
from fleet.accounts.models import SignedInRequest, User
from fleet.campaigns.entries import forms, guests
from fleet.campaigns.models import Entry
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.views.frame import asks_first, find, sparing_games


@require_http_methods(["GET", "HEAD", "POST"])
def claim(request: HttpRequest, pk: str) -> HttpResponse:
    entry = Entry.objects.filter(pk=pk).first()
    user, secret = request.user, request.GET.get("secret", "")
    if entry and entry.is_held_by(user):
        return redirect(entry)
    if not (entry and guests.is_link_of(entry, secret)):
        was_used = bool(entry and entry.guest and entry.user_id)
        return render(request, "campaigns/entries/dead_link.html", {"used": was_used}, status=404)
    context: dict[str, object] = {"entry": entry, "campaign": entry.campaign}
    if request.method == "POST" and isinstance(user, User):
        try:
            guests.claim(user=user, entry=entry, secret=secret)
        except BadInput as error:
            context["problems"] = error.sentences
        else:
            messages.success(request, "This entry is yours, with its record.")
            return redirect(entry)
    return render(request, "campaigns/entries/claim.html", context)


@login_required
@require_POST
def rename(request: SignedInRequest, pk: str) -> HttpResponse:
    entry = find(Entry, request, pk)
    require_organiser(request.user, entry.campaign)
    guests.rename(user=request.user, entry=entry, **cleaned(forms.NameForm(request.POST)))
    return redirect(entry)


@login_required
@require_POST
@asks_first
def renew_link(request: SignedInRequest, pk: str) -> HttpResponse:
    entry = find(Entry, request, pk)
    with sparing_games(request, entry.campaign):
        guests.renew_link(user=request.user, entry=entry)
    messages.success(request, "This guest has a new link. The old one no longer works.")
    return redirect(entry)


@login_required
@require_POST
def strike_off(request: SignedInRequest, pk: str) -> HttpResponse:
    guests.strike_off(user=request.user, entry=(entry := find(Entry, request, pk)))
    messages.success(request, f"{entry} is off the list.")
    return redirect("campaigns:organise", entry.campaign_id)
