from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.engine.registry import GAMES
from fleet.accounts.models import User
from fleet.campaigns.display.waiting import Desk
from fleet.collection.fleets.loading import with_ships
from fleet.collection.fleets.models import Fleet
from fleet.hosting.heartbeat import worker_seen_lately

LATEST = 4
"""The home page shows this many fleets, which fill one row."""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(user := request.user, User):
        showpiece = next(iter(GAMES.values())).stock.matchups[0]
        return render(request, "site/welcome.html", {"showpiece": showpiece})
    desk = Desk(user)
    fleets = with_ships(Fleet.objects.owned_by(user).select_related("faction")[:LATEST])
    context = {
        "desk": desk,
        "has_operation": any(stake.campaign.operation for stake in desk.stakes),
        "fleets": fleets,
        "flag": fleets[0].flag if fleets else None,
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
