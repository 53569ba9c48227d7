from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.errors import BadInput
from battles.engine.core.ruleset import RuleSet
from battles.filters import Filter, own_page
from fleet.accounts.models import User
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.models import Design
from fleet.collection.editing import delete_and_leave
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.forms import FleetForm
from fleet.collection.fleets.loading import with_ships
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.pinning import move_forward, newer_edition, plan_move
from fleet.collection.fleets.presentation import fleet_context, owner_context
from fleet.collection.fleets.services import create_fleet, set_edition, update_fleet
from fleet.collection.fleets.ships import add_ship
from fleet.collection.fleets.visitors import builder_of, builder_required, start_as_visitor
from fleet.collection.pictures.uploads import picture_response


@require_safe
def fleet_list(request: HttpRequest) -> HttpResponse:
    fleets = Fleet.objects.select_related("faction")
    if isinstance(request.user, User):
        form = Filter.of(request)
        page = own_page(request, form, fleets, 12)
        context = {"filter": form, "page": page, "fleets": with_ships(page)}
        return render(request, "collection/fleets/list.html", context)
    placeholder = builder_of(request)
    context = {
        "fleets": with_ships(fleets.owned_by(placeholder)) if placeholder else [],
        "editions": Edition.objects.filter(faction__in=Faction.objects.stock())
        .newest()
        .order_by("game", "name__plain"),
    }
    return render(request, "collection/fleets/start.html", context)


@require_safe
def detail(request: HttpRequest, pk: str) -> HttpResponse:
    user = builder_of(request) or request.user
    fleets = Fleet.objects.select_related("faction")
    [fleet] = with_ships([fleets.visible_to(user, request.GET.get("key", "")).find(pk)])
    context = fleet_context(fleet, editable=fleet.is_owned_by(user))
    if isinstance(user, User) and context["editable"]:
        fleet.owner = user
        context |= owner_context(fleet, context["left"])
    return render(request, "collection/fleets/detail.html", context)


@require_safe
def bill(request: HttpRequest, pk: str, ship_id: str) -> HttpResponse:
    fleet = Fleet.objects.whole().find_visible(request, pk)
    for ship, bill in zip(fleet.ships.all(), fleet.appraisal.bills, strict=True):
        if ship.pk == ship_id:
            return render(request, "collection/designs/bill.html", {"bill": bill})
    raise Http404("That ship is no longer in this fleet.")


@require_safe
def picture(request: HttpRequest, pk: str, design_id: str) -> FileResponse:
    """Whoever may see a fleet sees its cards' pictures, though its designs may be private."""
    flown = Fleet.objects.find_visible(request, pk).ships.values("design")
    return picture_response(get_object_or_404(Design, pk=design_id, pk__in=flown).picture)


def new(request: HttpRequest, rules: RuleSet) -> HttpResponse:
    """The address may name the fleet's edition or faction, and the design of its first ship."""
    user, design_id = request.user, request.GET.get("design")
    design = Design.objects.visible_to(user).find(design_id) if design_id else None
    form = FleetForm(rules, request)

    @transaction.atomic
    def create() -> Fleet:
        settings: dict[str, Any] = form.settings() | {
            "game": rules.key,
            "edition": form.chosen_edition(),
            "key": form.key,
        }
        if not isinstance(user, User):
            return start_as_visitor(request, **settings)
        fleet = create_fleet(user=user, **settings)
        if design:
            add_ship(user=user, fleet=fleet, design=design, skill=rules.default_rank)
        return fleet

    if fleet := form.attempt(create):
        return redirect(fleet)
    return render(
        request, "collection/fleets/form.html", {"form": form, "rules": rules, "design": design}
    )


@builder_required
def edit(request: HttpRequest, user: User, pk: str) -> HttpResponse:
    fleet = Fleet.objects.owned_by(user).find(pk)
    form = FleetForm(fleet.rules, request, fleet)

    @transaction.atomic
    def save() -> Fleet:
        saved = update_fleet(user=user, fleet=fleet, revision=form.opened_on, **form.settings())
        set_edition(
            user=user,
            fleet=saved,
            edition=form.chosen_edition(),
            faction=form.settings()["faction"],
            keeps_flag=form.keeps_flag,
        )
        return saved

    if form.attempt(save):
        return redirect(fleet)
    return render(
        request, "collection/fleets/form.html", {"form": form, "rules": fleet.rules, "fleet": fleet}
    )


@builder_required
@require_POST
def delete(request: HttpRequest, user: User, pk: str) -> HttpResponse:
    return delete_and_leave(request, user, Fleet.objects.owned_by(user).find(pk), "fleets:list")


@builder_required
def new_edition(request: HttpRequest, user: User, pk: str) -> HttpResponse:
    """What the latest edition would change. A post moves to the one that was shown."""
    fleet = Fleet.objects.owned_by(user).whole().find(pk)
    if request.method == "POST":
        edition = Edition.objects.find_for(user, request.POST.get("edition"), fleet.edition_key)
        try:
            move_forward(user=user, fleet=fleet, edition=edition)
            messages.success(request, f"{fleet} is built from {edition}.")
        except BadInput as error:
            messages.error(request, error.text)
    elif newer := newer_edition(fleet):
        context = {"fleet": fleet, "move": plan_move(fleet, newer)}
        return render(request, "collection/fleets/move.html", context)
    return redirect(fleet)
