"""One page that leads to everything that a reader can print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.alphabet import plain
from fleet.campaigns.models import Campaign, Entry
from fleet.cards.forms import PrintForm
from fleet.collection.army_lists.models import Edition
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.loading import with_ships
from fleet.collection.fleets.models import Fleet

MOST = 8
"""Of each kind of a user's own things. Every thing's own page prints it too."""


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    user, books = request.user, Edition.objects.newest().index()
    playing = Entry.objects.filter(
        user=user.pk or 0, status=Entry.Status.ACTIVE, campaign__finished=False
    )
    events = Campaign.objects.run_by(user).filter(finished=False).exclude(round_minutes=None)
    own_books = books.filter(faction__in=Faction.objects.owned_by(user)).order_by("-created")
    fleets = Fleet.objects.select_related("faction")
    own = [fleet for fleet in with_ships(fleets.owned_by(user)[:MOST]) if fleet.loaded_ships]
    stock = list(fleets.stock())
    one_a_faction = {fleet.faction_id: fleet for fleet in stock}
    context = {
        "form": PrintForm({}),
        "own": bool(own),
        "fleets": own or with_ships(one_a_faction.values()),
        "entries": playing.exclude(pins=None).select_related("campaign").reverse()[:MOST],
        "events": events[:MOST],
        "books": own_books[:MOST],
        "stock_fleets": sorted(stock, key=plain),
        "stock_books": books.filter(faction__in=Faction.objects.stock()).order_by("name__plain"),
    }
    return render(request, "cards/shop.html", context)
