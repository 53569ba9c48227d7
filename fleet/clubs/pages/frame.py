"""What every page of a club has around it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fleet.accounts.models import SignedInRequest
from fleet.clubs.members.models import Club
from fleet.clubs.members.permissions import require_organiser


def own_club(request: SignedInRequest, pk: str) -> Club:
    return Club.objects.with_member(request.user).find(pk)


def run_by(request: SignedInRequest, pk: str) -> Club:
    require_organiser(request.user, club := own_club(request, pk))
    return club


def show(request: HttpRequest, club: Club, name: str, /, **context: Any) -> HttpResponse:
    if "member" not in context:
        context["member"] = club.member(request.user)
    return render(request, f"clubs/{name}.html", {"club": club, "here": name, **context})
