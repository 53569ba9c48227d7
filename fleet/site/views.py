from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.engine.registry import GAMES
from battles.models import Battle
from fleet.accounts.models import User
from fleet.lists.models import Fleet


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    showcase = next(iter(GAMES.values()))
    if not request.user.is_authenticated:
        return render(request, "site/welcome.html", {"showpiece": showcase.stock.matchups[0]})
    context = {
        "showcase": showcase,
        "fleets": Fleet.objects.owned_by(request.user).whole()[:6],
        "battles": Battle.objects.owned_by(request.user).defer("packed_report")[:6],
    }
    return render(request, "site/home.html", context)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
