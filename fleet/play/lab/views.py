from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.errors import BadInput
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES, find_game
from battles.forms import refusals_in
from battles.presentation import report_context
from fleet.accounts.models import SignedInRequest
from fleet.collection.army_lists.presentation import show_faction
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.missions.models import Mission
from fleet.collection.traits.models import OwnTrait
from fleet.play.lab import factions, services
from fleet.play.lab.forms import FactionCheckForm, FillForm, ForecastForm, OddsForm
from fleet.play.lab.models import Study
from fleet.play.lab.tasks import revive

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def _study(request: HttpRequest, pk: str) -> Study:
    return Study.objects.owned_by(request.user).find(pk)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    studies = Study.objects.owned_by(request.user).defer("asked", "answered")
    looks = [rules.stock.fleets[place] for place, rules in enumerate(GAMES.values())]
    return render(request, "play/lab/home.html", {"studies": studies, "looks": looks})


@require_safe
def odds(request: HttpRequest, rules: RuleSet) -> HttpResponse:
    form = OddsForm(request.GET, user=request.user, rules=rules)
    shot = None
    if form.is_valid():
        with refusals_in(form):
            shot = form.odds()
    return render(request, "play/lab/odds.html", {"rules": rules, "form": form, "odds": shot})


@login_required
@get_or_post
def forecast_new(request: SignedInRequest) -> HttpResponse:
    likely = (
        Fleet.objects.find_visible(request, request.GET["a"])
        if "a" in request.GET
        else Fleet.objects.owned_by(request.user).first()
    )
    game = request.GET.get("game") or (likely.game if likely else next(iter(GAMES)))
    form = ForecastForm(rules := find_game(game), request)
    if study := form.attempt(
        lambda: services.start_forecast(user=request.user, **form.arguments())
    ):
        return redirect(study)
    return render(request, "play/lab/forecast_new.html", {"rules": rules, "form": form})


@login_required
@require_POST
def balance(request: SignedInRequest, pk: str) -> HttpResponse:
    design = Design.objects.find_visible(request, pk)
    study = services.start_check(user=request.user, rules=design.rules, design=design.snapshot())
    return _started(request, study)


@login_required
@require_POST
def measure(request: SignedInRequest, pk: str) -> HttpResponse:
    fleet = Fleet.objects.whole().find_visible(request, pk)
    try:
        return redirect(services.start_fleet_check(user=request.user, fleet=fleet))
    except BadInput as error:
        messages.warning(request, f"It was not measured. {error.text}")
        return redirect(fleet.share_url)


@login_required
@get_or_post
def faction(request: SignedInRequest, pk: str) -> HttpResponse:
    """This is the part of a faction's page that shows the user's latest check of it."""
    user, found = request.user, Faction.objects.find_visible(request, pk)
    form = FactionCheckForm(found, request)
    if form.attempt(
        lambda: factions.start_faction_check(user=user, faction=found, **form.arguments())
    ):
        return redirect(request.get_full_path())
    shown = show_faction(request, found)
    latest = factions.latest_faction_check(user=user, faction=found)
    context = {
        "faction": found.as_seen_by(user),
        "rules": found.rules,
        "shown": shown,
        "part": "balance",
        "form": form,
        "study": latest,
        "changed": latest and latest.question.army != write_army(shown.army),
    }
    return render(request, "play/lab/faction.html", context)


@login_required
@require_POST
def take_advice(request: SignedInRequest, pk: str, design_id: str) -> HttpResponse:
    found = _study(request, pk)
    factions.take_advice(user=request.user, study=found, design_id=design_id)
    return render(request, "play/lab/study_panel.html#panel", {"study": found})


def _started(request: HttpRequest, study: Study) -> HttpResponse:
    if "HX-Request" in request.headers:
        return render(request, "play/lab/study_panel.html", {"study": study})
    return redirect(study)


@login_required
@require_POST
def test_mission(request: SignedInRequest, pk: str) -> HttpResponse:
    """The mission editor's "Save and test" button is sent on here too, once it has saved."""
    mission = Mission.objects.find_visible(request, pk)
    try:
        return _started(request, services.start_mission_test(user=request.user, mission=mission))
    except BadInput as error:
        if "HX-Request" in request.headers:
            raise
        messages.warning(request, f"It was not tested. {error.text}")
        return redirect(mission.share_url)


@login_required
@require_POST
def make_even(request: SignedInRequest, pk: str) -> HttpResponse:
    found = _study(request, pk)
    try:
        mission = services.make_even(user=request.user, study=found)
    except BadInput as error:
        messages.error(request, error.text)
        return redirect(found)
    messages.success(request, "The new share is saved. Test it again to see how it plays.")
    return redirect(mission)


@login_required
@require_POST
def check_trait(request: SignedInRequest, pk: str) -> HttpResponse:
    """The trait editor's "Save and test" button is sent on here once the trait is saved."""
    trait = OwnTrait.objects.owned_by(request.user).find(pk)
    designs = Design.objects.visible_to(request.user).filter(game=trait.game)
    design = designs.find(request.POST.get("design")).snapshot()
    try:
        return redirect(services.start_trait_check(user=request.user, trait=trait, design=design))
    except BadInput as error:
        messages.warning(
            request, f"{trait} is saved, but not tested on {design.name}. {error.text}"
        )
        return redirect(trait)


@login_required
@get_or_post
def fill(request: SignedInRequest, pk: str) -> HttpResponse:
    fleet = Fleet.objects.whole().owned_by(request.user).find(pk)
    form = FillForm(fleet, request)
    if study := form.attempt(
        lambda: services.start_fill(user=request.user, fleet=fleet, **form.arguments())
    ):
        return redirect(study)
    return render(request, "play/lab/fill_new.html", {"fleet": fleet, "form": form})


@login_required
@require_safe
def study(request: SignedInRequest, pk: str) -> HttpResponse:
    return render(request, "play/lab/study.html", {"study": _study(request, pk)})


@require_safe
def progress(request: HttpRequest, pk: str) -> HttpResponse:
    """Once signed out this is a 404, since a redirect would put the sign-in page in the panel."""
    found = _study(request, pk)
    revive(found)
    return render(request, "play/lab/study_panel.html#panel", {"study": found})


@login_required
@require_POST
def cancel(request: SignedInRequest, pk: str) -> HttpResponse:
    found = _study(request, pk)
    services.cancel_study(user=request.user, study=found)
    if "HX-Request" in request.headers:
        return render(request, "play/lab/study_panel.html#panel", {"study": _study(request, pk)})
    return redirect(found)


@login_required
@require_POST
def resume(request: SignedInRequest, pk: str) -> HttpResponse:
    found = _study(request, pk)
    try:
        services.resume_study(user=request.user, study=found)
    except BadInput as error:
        messages.error(request, error.text)
    return redirect(found)


@login_required
@require_safe
def replay(request: SignedInRequest, pk: str, seed: int) -> HttpResponse:
    found = _study(request, pk)
    return render(
        request, "play/lab/replay.html", {"study": found, **report_context(found.trial(seed))}
    )


@login_required
@require_POST
def apply(request: SignedInRequest, pk: str, number: int) -> HttpResponse:
    found = _study(request, pk)
    try:
        fleet = services.apply_filling(user=request.user, study=found, number=number)
    except BadInput as error:
        messages.error(request, error.text)
        return redirect(found)
    messages.success(request, "The ships have joined the fleet, with newly recruited crews.")
    return redirect(fleet)
