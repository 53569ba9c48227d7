from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.engine.registry import GAMES
from battles.models import Battle
from battles.prepared import prepared
from fleet.accounts.models import User
from fleet.campaigns.models import Campaign
from fleet.collection.fleets.models import Fleet

LATEST = 3
"""One row of each kind."""


@prepared
def _fleets(user: User) -> QuerySet[Fleet]:
    return Fleet.objects.owned_by(user).whole()[:LATEST]


@prepared
def _battles(user: User) -> QuerySet[Battle]:
    return Battle.objects.owned_by(user).defer("packed_report")[:LATEST]


@prepared
def _campaigns(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.with_member(user).filter(finished=False)[:LATEST]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(user := request.user, User):
        showpiece = next(iter(GAMES.values())).stock.matchups[0]
        return render(request, "site/welcome.html", {"showpiece": showpiece})
    context = {"fleets": _fleets(user), "battles": _battles(user), "campaigns": _campaigns(user)}
    return render(request, "site/home.html", context)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
