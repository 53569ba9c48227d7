import secrets

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.dice import MAX_SEED
from battles.engine.core.errors import BadInput, Problem
from battles.engine.core.play import fight, prepare
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES, MATCHUPS
from battles.filters import BattleFilter, page_of
from battles.models import Battle
from battles.presentation import report_context


@require_safe
def battle_list(request: HttpRequest) -> HttpResponse:
    form = BattleFilter(request.GET)
    battles = form.narrow(Battle.objects.owned_by(request.user).defer("packed_report"))
    return render(request, "battles/list.html", {"filter": form, "page": page_of(request, battles)})


@require_safe
def report(request: HttpRequest, pk: str) -> HttpResponse:
    battle = Battle.objects.find_visible(request, pk)
    context = {"battle": battle, "mine": battle.is_owned_by(request.user)}
    return render(request, "battles/stored.html", context | report_context(battle.report))


@require_safe
def download(request: HttpRequest, pk: str) -> HttpResponse:
    battle = Battle.objects.find_visible(request, pk)
    disposition = content_disposition_header(True, f"report-{battle.pk}.json")
    return HttpResponse(
        battle.report_json, "application/json", headers={"Content-Disposition": disposition}
    )


@login_required
@require_POST
def delete(request: HttpRequest, pk: str) -> HttpResponse:
    Battle.objects.owned_by(request.user).find(pk).delete()
    messages.success(request, "The report is deleted.")
    return redirect("battles:list")


@require_safe
def watch(request: HttpRequest, matchup_id: str) -> HttpResponse:
    """A ready-made battle for anyone. Its address holds the seed, so nothing need be stored."""
    if not (matchup := MATCHUPS.get(matchup_id)):
        raise Http404("There is no such matchup.")
    if "seed" not in request.GET:
        return redirect(f"{request.path}?seed={secrets.randbelow(10**6)}")
    try:
        seed = forms.IntegerField(min_value=0, max_value=MAX_SEED).clean(request.GET["seed"])
    except forms.ValidationError as error:
        raise BadInput(Problem(error.messages[0], "seed", "Seed")) from None
    setup = prepare(GAMES[matchup.game], matchup.a, matchup.b, matchup.scenario, matchup.options)
    context = report_context(fight(setup, seed))
    return render(request, "battles/watch.html", {"matchup": matchup, **context})


@require_safe
def rulebook(request: HttpRequest, rules: RuleSet | None = None) -> HttpResponse:
    rules = rules or next(iter(GAMES.values()))
    context = {
        "rules": rules,
        "formula": [line.format(**rules.constants) for line in rules.formula],
        "trait_lists": [
            ("Ship traits", rules.ship_traits),
            ("Weapon traits", rules.weapon_traits),
            ("Talents", rules.talents),
            ("Faction traits", rules.faction_traits),
        ],
    }
    return render(request, "battles/rulebook.html", context)
