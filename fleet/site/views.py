from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.engine.registry import GAMES
from fleet.accounts.models import User
from fleet.campaigns.display.waiting import agenda
from fleet.campaigns.models import Campaign
from fleet.collection.fleets.models import Fleet
from fleet.hosting.heartbeat import worker_seen_lately

LATEST = 3
"""The home page shows this many things of each kind, which fill one row."""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(user := request.user, User):
        showpiece = next(iter(GAMES.values())).stock.matchups[0]
        return render(request, "site/welcome.html", {"showpiece": showpiece})
    campaigns = list(Campaign.objects.joined_by(user))
    fleets = list(Fleet.objects.owned_by(user).whole()[:LATEST])
    context = {
        "agenda": agenda(user) if campaigns else [],
        "fleets": fleets,
        "flag": fleets[0].flag if fleets else None,
        "campaigns": [campaign for campaign in campaigns if not campaign.finished][:LATEST],
    }
    return render(request, "site/home.html", context)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
        has_worker = worker_seen_lately()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    if not has_worker:
        # Pages still work, so a load balancer keeps this machine. A monitor asks with ?worker.
        status = 503 if "worker" in request.GET else 200
        return HttpResponse("No worker is running, so tasks wait.\n", "text/plain", status=status)
    return HttpResponse("ok\n", "text/plain")
