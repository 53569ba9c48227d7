from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from battles.engine.core.ruleset import RuleSet
from fleet.accounts.models import SignedInRequest
from fleet.designs.models import Design
from fleet.editing import collection_page
from fleet.lists.fighting import fight_fleets
from fleet.lists.forms import FightForm, FleetForm
from fleet.lists.models import Fleet
from fleet.lists.presentation import designs_on_offer, fleet_context
from fleet.lists.services import create_fleet, update_fleet
from fleet.lists.ships import add_ship
from fleet.roster.forms import rank_choices


@login_required
@require_safe
def fleet_list(request: SignedInRequest) -> HttpResponse:
    return collection_page(request, "lists/list.html", Fleet.objects.whole())


@require_safe
def detail(request: HttpRequest, pk: str) -> HttpResponse:
    fleet = Fleet.objects.whole().find_visible(request, pk)
    context = fleet_context(fleet, editable=fleet.is_owned_by(request.user))
    if context["editable"]:
        context |= {"offer": designs_on_offer(fleet), "ranks": rank_choices(fleet.rules)}
    return render(request, "lists/detail.html", context)


@require_safe
def bill(request: HttpRequest, pk: str, ship_id: str) -> HttpResponse:
    fleet = Fleet.objects.whole().find_visible(request, pk)
    for ship, bill in zip(fleet.ships.all(), fleet.appraisal.bills, strict=True):
        if ship.pk == ship_id:
            return render(request, "designs/bill.html", {"bill": bill})
    raise Http404("That ship is no longer in this fleet.")


@login_required
def new(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    """The address may name the fleet's faction, and the design of its first ship."""
    user, design_id = request.user, request.GET.get("design")
    design = Design.objects.visible_to(user).find(design_id) if design_id else None
    form = FleetForm(rules, user, request.POST or None)
    form.initial["faction"] = request.GET.get("faction")

    @transaction.atomic
    def create() -> Fleet:
        fleet = create_fleet(user=user, game=rules.key, **form.settings())
        if design:
            add_ship(user=user, fleet=fleet, design=design, skill=rules.default_rank)
        return fleet

    if fleet := form.attempt(create):
        return redirect(fleet)
    return render(request, "lists/form.html", {"form": form, "rules": rules, "design": design})


@login_required
def edit(request: SignedInRequest, pk: str) -> HttpResponse:
    fleet = Fleet.objects.owned_by(request.user).find(pk)
    form = FleetForm(fleet.rules, request.user, request.POST or None, fleet)
    if form.attempt(
        lambda: update_fleet(
            user=request.user, fleet=fleet, revision=form.opened_on, **form.settings()
        )
    ):
        return redirect(fleet)
    return render(request, "lists/form.html", {"form": form, "rules": fleet.rules, "fleet": fleet})


@login_required
def fight(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    form = FightForm(rules, request)
    if battle := form.attempt(
        lambda: fight_fleets(
            user=request.user,
            a=form.fleet("a"),
            b=form.fleet("b"),
            scenario=form.cleaned_data["scenario"],
            options=form.options(),
            seed=form.cleaned_data["seed"],
        )
    ):
        return redirect(battle)
    return render(request, "lists/fight.html", {"form": form, "rules": rules})
