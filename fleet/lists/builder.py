"""The fleet builder's edits. Each answers htmx with the redrawn list."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.errors import BadInput
from battles.filters import Filter, page_of
from fleet.accounts.models import SignedInRequest
from fleet.designs.models import Design
from fleet.lists import crews, ships
from fleet.lists.models import Fleet
from fleet.lists.presentation import fleet_context
from fleet.roster.models import Pilot
from fleet.roster.services import delete_pilots

RECRUIT = "recruit:"


def edit_view(change: Callable[..., dict[str, Any] | None]) -> Callable[..., HttpResponse]:
    """`change` makes the edit, and may return more for the redrawn list to show."""

    @login_required
    @require_POST
    @wraps(change)
    def view(request: SignedInRequest, pk: str, **kwargs: Any) -> HttpResponse:
        own = Fleet.objects.owned_by(request.user)
        more = change(request, own.find(pk), **kwargs) or {}
        if "HX-Request" not in request.headers:
            return redirect("lists:detail", pk)
        context = fleet_context(own.whole().find(pk), editable=True) | more
        page = render_to_string("lists/redraw.html", context, request)
        # Indentation would be half of a long list.
        return HttpResponse(re.sub(r"\n\s+", "\n", page))

    return view


@edit_view
def add(request: SignedInRequest, fleet: Fleet) -> None:
    design = Design.objects.visible_to(request.user).find(request.POST.get("design"))
    ships.add_ship(
        user=request.user, fleet=fleet, design=design, skill=request.POST.get("skill", "")
    )


@edit_view
def arrange(request: SignedInRequest, fleet: Fleet, ship_id: str) -> dict[str, Any] | None:
    match action := request.POST.get("action"):
        case "copy":
            ships.copy_ship(user=request.user, fleet=fleet, ship_id=ship_id)
        case "remove":
            return _offer_undo(ships.remove_ship(user=request.user, fleet=fleet, ship_id=ship_id))
        case "restore":
            ships.restore_ship(user=request.user, fleet=fleet, removal=_removal(request, ship_id))
        case "dismiss":
            delete_pilots(user=request.user, pilots=_idle_crew(_removal(request, ship_id)))
        case "up" | "down":
            places = -1 if action == "up" else 1
            ships.move_ship(user=request.user, fleet=fleet, ship_id=ship_id, places=places)
        case _:
            raise BadInput("expected copy, remove, restore, dismiss, up or down.", field="action")
    return None


def _offer_undo(removal: ships.Removal) -> dict[str, Any]:
    return {
        "removed": {
            "ship_id": removal.ship_id,
            "design": Design.objects.filter(pk=removal.design_id).first(),
            "idle": _idle_crew(removal),
            "token": signing.dumps(removal, salt=removal.ship_id),
        }
    }


def _removal(request: SignedInRequest, ship_id: str) -> ships.Removal:
    try:
        return ships.Removal(*signing.loads(request.POST.get("removal", ""), salt=ship_id))
    except signing.BadSignature:
        raise BadInput("That removal cannot be undone.") from None


def _idle_crew(removal: ships.Removal) -> list[Pilot]:
    """Those of a removed ship's crew who have no other seat, and have never flown."""
    return list(Pilot.objects.filter(pk__in=removal.crew.values(), seats=None, sorties=None))


@edit_view
def seat(request: SignedInRequest, fleet: Fleet, ship_id: str) -> None:
    user, role, who = request.user, request.POST.get("role", ""), request.POST.get("who", "")
    if who.startswith(RECRUIT):
        skill = who.removeprefix(RECRUIT)
        ships.recruit_into(user=user, fleet=fleet, ship_id=ship_id, role=role, skill=skill)
    else:
        pilot = Pilot.objects.owned_by(user).find(who) if who else None
        ships.seat_pilot(user=user, fleet=fleet, ship_id=ship_id, role=role, pilot=pilot)


@login_required
@require_safe
def find_pilot(request: SignedInRequest, pk: str, ship_id: str) -> HttpResponse:
    """Fills a seat from a roster that is too long for the seat's own list."""
    fleet = Fleet.objects.owned_by(request.user).find(pk)
    ship = get_object_or_404(fleet.ships, pk=ship_id)
    seats = {seat.key: seat for seat in fleet.rules.seats}
    seat = seats.get(request.GET.get("role", ""), fleet.rules.seats[0])
    form = Filter(request.GET)
    page = page_of(request, form.narrow(crews.free_pilots(fleet)))
    context = {"fleet": fleet, "ship": ship, "seat": seat, "filter": form, "page": page}
    context["pilots"] = [crews.SeatView(seat, pilot) for pilot in page]
    return render(request, "lists/find_pilot.html", context)
