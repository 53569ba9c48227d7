"""Every way to start a match."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import MATCHUPS
from battles.forms import cleaned, refusals_in
from battles.models import Battle
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.models import Fixture, Result
from fleet.campaigns.views.frame import asks_first, sparing_games
from fleet.play.matches import starting
from fleet.play.matches.fixtures import fly_fixture
from fleet.play.matches.forms import JoinForm, OpponentForm
from fleet.play.matches.people import enrol, person_of
from fleet.play.matches.setting_up import BattleForm


@require_POST
def quick(request: HttpRequest, matchup_id: str) -> HttpResponse:
    if not (matchup := MATCHUPS.get(matchup_id)):
        raise Http404("There is no such ready-made battle.")
    choices = cleaned(OpponentForm(request.POST))
    return redirect(starting.start_matchup(person=enrol(request), matchup=matchup, **choices))


@require_POST
def from_battle(request: HttpRequest, pk: str) -> HttpResponse:
    return _fly_again(request, Battle.objects.find_visible(request, pk))


@require_POST
def from_result(request: HttpRequest, pk: str) -> HttpResponse:
    result = Result.find_visible(request.user, pk, request.GET.get("key", ""))
    if not result.battle:
        raise Http404("That battle was played at the table, so it has no report to play again.")
    return _fly_again(request, result.battle)


def _fly_again(request: HttpRequest, battle: Battle) -> HttpResponse:
    choices = cleaned(OpponentForm(request.POST))
    person = enrol(request)
    return redirect(starting.start_from_report(person=person, report=battle.report, **choices))


@require_POST
def guided(request: HttpRequest, rules: RuleSet) -> HttpResponse:
    return redirect(starting.start_guided(person=enrol(request), rules=rules))


@login_required
@require_POST
@asks_first
def fixture(request: SignedInRequest, pk: str) -> HttpResponse:
    fixture = Fixture.find_visible(request.user, pk)
    with sparing_games(request, fixture.campaign):
        return redirect(fly_fixture(user=request.user, fixture=fixture))


def new(request: HttpRequest, rules: RuleSet) -> HttpResponse:
    form = BattleForm(rules, request)
    if battle := form.attempt(form.start):
        return redirect(battle)
    return render(request, "play/matches/new.html", {"form": form, "rules": rules})


def join(request: HttpRequest, pk: str) -> HttpResponse:
    match = starting.find_invited(pk, request.GET.get("invite", ""))
    if match.sides_of(person_of(request)):
        return redirect(match)
    form = JoinForm(match, request)
    if form.is_valid():
        with refusals_in(form):
            return redirect(starting.join(person=enrol(request), match=match, fleet=form.chosen()))
    return render(request, "play/matches/join.html", {"form": form, "match": match})
