from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from battles.filters import Filter, own_page
from fleet.accounts.models import SignedInRequest
from fleet.clubs.members.models import Club
from fleet.collection.missions.forms import MissionForm
from fleet.collection.missions.models import Mission
from fleet.collection.missions.parts import Desk
from fleet.collection.missions.presentation import editor_input, preview_context
from fleet.collection.missions.services import create_mission, update_mission


@require_safe
def mission_list(request: HttpRequest) -> HttpResponse:
    form, missions = Filter.of(request), Mission.objects.select_related("owner")
    shelved = missions.shelved_for(request.user).exclude(owner=request.user.pk)
    others = list(form.narrow(missions.stock() | shelved).order_by("-created"))
    headed = {"On your clubs’ shelves": [mission for mission in others if mission.owner_id]}
    for rules in GAMES.values():
        headed[rules.name] = [m for m in others if m.game == rules.key and not m.owner_id]
    context = {
        "filter": form,
        "page": own_page(request, form, missions),
        "others": {heading: found for heading, found in headed.items() if found},
    }
    return render(request, "collection/missions/list.html", context)


@require_safe
def detail(request: HttpRequest, pk: str) -> HttpResponse:
    mission = Mission.objects.select_related("owner").find_visible(request, pk)
    context = {
        "thing": mission,
        "rules": mission.rules,
        "mission": mission.snapshot(),
        "problems": mission.problems,
        "clubs": Club.objects.with_member(request.user) & mission.clubs.all(),
    }
    return render(request, "collection/missions/detail.html", context)


@login_required
def new(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    form = MissionForm(_desk(request, rules), request.POST or None)
    return _editor(request, form, lambda: create_mission(user=request.user, content=form.content))


@login_required
def edit(request: SignedInRequest, pk: str) -> HttpResponse:
    mission = Mission.objects.owned_by(request.user).find(pk)
    form = MissionForm(_desk(request, mission.rules), request.POST or None, mission)

    def save() -> Mission:
        return update_mission(
            user=request.user, mission=mission, content=form.content, revision=form.opened_on
        )

    return _editor(request, form, save, stored=mission)


@login_required
@require_POST
def preview(request: SignedInRequest, rules: RuleSet) -> HttpResponse:
    form = MissionForm(_desk(request, rules), request.POST)
    return render(request, "collection/missions/preview.html", preview_context(form))


def _desk(request: SignedInRequest, rules: RuleSet) -> Desk:
    if not rules.mission_kit:
        raise Http404(f"{rules.name} has no missions.")
    return Desk(rules, rules.mission_kit, request.user)


def _editor(
    request: HttpRequest, form: MissionForm, save: Callable[[], Mission], **context: Any
) -> HttpResponse:
    if mission := form.attempt(save):
        return _saved(request, mission)
    context |= {"form": form, "rules": form.desk.rules, "input": editor_input(form.desk.kit)}
    return render(request, "collection/missions/editor.html", context | preview_context(form))


def _saved(request: HttpRequest, mission: Mission) -> HttpResponse:
    then = next((act for act in ("test", "play") if act in request.POST), None)
    if then and mission.problems:
        messages.warning(request, f"It is saved as a draft. Mend its problems to {then} it.")
        return redirect("missions:edit", mission.pk)
    if then == "test":
        # The browser posts the form on to the lab, which lies above this app.
        return redirect("lab:test_mission", mission.pk, preserve_request=True)
    return redirect(mission.battle_url if then else mission)
