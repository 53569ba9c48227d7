"""The fleet builder's edits. Each answers htmx with the rows that it changed."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.errors import BadInput
from battles.engine.core.fields import find_option
from battles.filters import Filter, page_of
from fleet.accounts.models import User
from fleet.collection.army_lists.book import ace_aboard
from fleet.collection.designs.models import Design
from fleet.collection.fleets import crews, named_pilots, ships
from fleet.collection.fleets.loading import with_ships
from fleet.collection.fleets.loadouts import Workshop, refit_ship
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.offers import how_many_left
from fleet.collection.fleets.presentation import fleet_context, offers_for, row_ids
from fleet.collection.fleets.visitors import builder_required
from fleet.collection.pilots.models import Pilot
from fleet.collection.pilots.services import delete_pilots

RECRUIT, ACE = "recruit:", "ace:"


def _loaded(user: User, pk: str) -> Fleet:
    return with_ships([Fleet.objects.select_related("faction").owned_by(user).find(pk)])[0]


def edit_view(change: Callable[..., dict[str, Any] | None]) -> Callable[..., HttpResponse]:
    """`change` makes the edit, and may return more for the redrawn list to show."""

    @builder_required
    @require_POST
    @wraps(change)
    def view(request: HttpRequest, user: User, pk: str, **kwargs: Any) -> HttpResponse:
        fleet = _loaded(user, pk)
        rows_before = row_ids(fleet, fleet.snapshot())
        more = change(request, user, fleet, **kwargs) or {}
        if "HX-Request" not in request.headers:
            return redirect("fleets:detail", pk)
        context = fleet_context(_loaded(user, pk), editable=True) | {"rows_before": rows_before}
        return render(request, "collection/fleets/redraw.html", context | more)

    return view


@edit_view
def add(request: HttpRequest, user: User, fleet: Fleet) -> None:
    skill = request.POST.get("skill", "")
    if name := request.POST.get("ace"):
        named_pilots.add_ace(user=user, fleet=fleet, name=name, skill=skill)
        return
    with transaction.atomic():
        design = ships.design_for(user, fleet.locked_for(user), request.POST.get("design", ""))
        ships.add_ship(user=user, fleet=fleet, design=design, skill=skill)


@builder_required
@require_safe
def offers(request: HttpRequest, user: User, pk: str) -> HttpResponse:
    """Price the ships on offer for the chosen `?skill=`, and search a large collection by `?q=`.

    With neither, the reply also holds the controls that choose them.
    """
    fleet = _loaded(user, pk)
    skill = request.GET.get("skill", fleet.rules.default_rank)
    skill = skill and find_option(skill, fleet.rules.ranks, "skill")
    own = Filter(request.GET).narrow(Design.objects.owned_by(user).filter(game=fleet.game))
    left = how_many_left(fleet, fleet.snapshot())
    context = offers_for(fleet, left, skill, own if request.GET.get("q") else None)
    part = "#choices" if request.GET else ""
    return render(request, f"collection/fleets/offer.html{part}", context)


@builder_required
@require_safe
def offer_card(request: HttpRequest, user: User, pk: str, design_id: str) -> HttpResponse:
    """The card of a ship on offer, as it would be in this fleet. `?ace=` puts an ace aboard."""
    fleet = Fleet.objects.owned_by(user).find(pk)
    rules, edition, ace = fleet.rules, fleet.edition, None
    if edition and (listing := edition.listings.get(design_id)):
        ace = edition.army.ace(request.GET.get("ace", ""))
        ship = ace_aboard(rules, ace, listing) if ace else listing.ship(rules)
        picture = edition.picture_of(design_id)
    else:
        design = Design.objects.visible_to(user).filter(game=fleet.game).find(design_id)
        ship, picture = design.ship, design.picture_bytes()
    context = {"fleet": fleet, "rules": rules, "ship": ship, "picture": picture, "ace": ace}
    return render(request, "collection/fleets/offer_card.html", context | {"design_id": design_id})


@builder_required
@require_safe
def options(request: HttpRequest, user: User, pk: str, ship_id: str) -> HttpResponse:
    ship = ships.find_ship(Fleet.objects.owned_by(user).find(pk), ship_id)
    return render(request, "collection/fleets/refit.html", {"shop": Workshop(ship)})


@edit_view
def refit(request: HttpRequest, user: User, fleet: Fleet, ship_id: str) -> dict[str, Any]:
    part = request.POST.get("part", "")
    ticked = request.POST.getlist(part)
    ship = refit_ship(user=user, fleet=fleet, ship_id=ship_id, part=part, ticked=ticked)
    return {"shop": Workshop(ship)}


@edit_view
def arrange(request: HttpRequest, user: User, fleet: Fleet, ship_id: str) -> dict[str, Any] | None:
    match action := request.POST.get("action"):
        case "copy":
            ships.copy_ship(user=user, fleet=fleet, ship_id=ship_id)
        case "remove":
            return _offer_undo(ships.remove_ship(user=user, fleet=fleet, ship_id=ship_id))
        case "restore":
            ships.restore_ship(user=user, fleet=fleet, removal=_removal(request, ship_id))
        case "dismiss":
            delete_pilots(user=user, pilots=_idle_crew(_removal(request, ship_id)))
        case "up" | "down":
            places = -1 if action == "up" else 1
            ships.move_ship(user=user, fleet=fleet, ship_id=ship_id, places=places)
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


def _removal(request: HttpRequest, ship_id: str) -> ships.Removal:
    try:
        return ships.Removal(*signing.loads(request.POST.get("removal", ""), salt=ship_id))
    except signing.BadSignature:
        raise BadInput("That removal cannot be undone.") from None


def _idle_crew(removal: ships.Removal) -> list[Pilot]:
    """Find those of a removed ship's crew who have no other seat, and have never flown."""
    return list(Pilot.objects.filter(pk__in=removal.crew.values(), seats=None, sorties=None))


@edit_view
def seat(request: HttpRequest, user: User, fleet: Fleet, ship_id: str) -> None:
    role, who = request.POST.get("role", ""), request.POST.get("who", "")
    if who.startswith(RECRUIT):
        skill = who.removeprefix(RECRUIT)
        ships.recruit_into(user=user, fleet=fleet, ship_id=ship_id, role=role, skill=skill)
    elif who.startswith(ACE):
        name = who.removeprefix(ACE)
        named_pilots.seat_ace(user=user, fleet=fleet, ship_id=ship_id, role=role, name=name)
    else:
        pilot = Pilot.objects.owned_by(user).find(who) if who else None
        ships.seat_pilot(user=user, fleet=fleet, ship_id=ship_id, role=role, pilot=pilot)


@builder_required
@require_safe
def find_pilot(request: HttpRequest, user: User, pk: str, ship_id: str) -> HttpResponse:
    """Fills a seat from a roster that is too long for the seat's own list."""
    fleet = _loaded(user, pk)
    ship = get_object_or_404(fleet.ships, pk=ship_id)
    seats = {seat.key: seat for seat in fleet.rules.seats}
    seat = seats.get(request.GET.get("role", ""), fleet.rules.seats[0])
    form = Filter(request.GET)
    page = page_of(request, form.narrow(crews.free_pilots(fleet)))
    context = {"fleet": fleet, "ship": ship, "seat": seat, "filter": form, "page": page}
    context["pilots"] = [crews.SeatView(seat, pilot) for pilot in page]
    return render(request, "collection/fleets/find_pilot.html", context)
