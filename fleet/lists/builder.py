"""The fleet builder's edits. Each answers htmx with the redrawn list."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from battles.engine.core.errors import BadInput
from fleet.accounts.models import SignedInRequest
from fleet.designs.models import Design
from fleet.lists import ships
from fleet.lists.models import Fleet
from fleet.lists.presentation import fleet_context
from fleet.roster.models import Pilot

RECRUIT = "recruit:"


def edit_view(change: Callable[..., None]) -> Callable[..., HttpResponse]:
    @login_required
    @require_POST
    @wraps(change)
    def view(request: SignedInRequest, pk: str, **kwargs: Any) -> HttpResponse:
        own = Fleet.objects.owned_by(request.user)
        change(request, own.find(pk), **kwargs)
        if "HX-Request" not in request.headers:
            return redirect("lists:detail", pk)
        return render(request, "lists/redraw.html", fleet_context(own.whole().find(pk), True))

    return view


@edit_view
def add(request: SignedInRequest, fleet: Fleet) -> None:
    design = Design.objects.visible_to(request.user).find(request.POST.get("design"))
    ships.add_ship(
        user=request.user, fleet=fleet, design=design, skill=request.POST.get("skill", "")
    )


@edit_view
def arrange(request: SignedInRequest, fleet: Fleet, ship_id: str) -> None:
    match action := request.POST.get("action"):
        case "copy":
            ships.copy_ship(user=request.user, fleet=fleet, ship_id=ship_id)
        case "remove":
            ships.remove_ship(user=request.user, fleet=fleet, ship_id=ship_id)
        case "up" | "down":
            places = -1 if action == "up" else 1
            ships.move_ship(user=request.user, fleet=fleet, ship_id=ship_id, places=places)
        case _:
            raise BadInput("expected copy, remove, up or down.", field="action")


@edit_view
def seat(request: SignedInRequest, fleet: Fleet, ship_id: str) -> None:
    user, role, who = request.user, request.POST.get("role", ""), request.POST.get("who", "")
    if who.startswith(RECRUIT):
        skill = who.removeprefix(RECRUIT)
        ships.recruit_into(user=user, fleet=fleet, ship_id=ship_id, role=role, skill=skill)
    else:
        pilot = Pilot.objects.owned_by(user).find(who) if who else None
        ships.seat_pilot(user=user, fleet=fleet, ship_id=ship_id, role=role, pilot=pilot)
