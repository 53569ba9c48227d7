import secrets

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.dice import MAX_SEED
from battles.engine.core.errors import BadInput, Problem
from battles.engine.core.play import fight, prepare
from battles.engine.core.ruleset import RuleSet, Setup
from battles.engine.registry import GAMES, MATCHUPS, find_game, versions_of
from battles.filters import BattleFilter, own_page
from battles.models import Battle
from battles.presentation import report_context
from battles.rematches import set_up_again
from battles.rulebook.book import book_of


@require_safe
def battle_list(request: HttpRequest) -> HttpResponse:
    form = BattleFilter.of(request)
    page = own_page(request, form, Battle.objects.defer("packed_report"), size=12)
    is_filtered = any(name in request.GET for name in form.fields)
    context = {"filter": form, "page": page, "is_filtered": is_filtered}
    return render(request, "battles/list.html", context)


@require_safe
def report(request: HttpRequest, pk: str) -> HttpResponse:
    battle = Battle.objects.find_visible(request, pk)
    context = {
        "battle": battle,
        "mine": battle.is_owned_by(request.user),
        "rematch_url": reverse("battles:rematch", args=[pk]) + battle.key_query,
        "fly_url": reverse("matches:from_battle", args=[pk]) + battle.key_query,
    }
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
        raise Http404("There is no such ready-made battle.")
    setup = prepare(GAMES[matchup.game], matchup.a, matchup.b, matchup.scenario, matchup.options)
    return _watch(request, setup, matchup.name, reverse("matches:quick", args=[matchup_id]))


@require_safe
def rematch(request: HttpRequest, pk: str) -> HttpResponse:
    """A report's battle again, with fresh dice."""
    battle = Battle.objects.find_visible(request, pk)
    fly_url = reverse("matches:from_battle", args=[pk]) + battle.key_query
    return _watch(request, set_up_again(battle.report), "Rematch", fly_url)


def _watch(request: HttpRequest, setup: Setup, heading: str, fly_url: str) -> HttpResponse:
    query = request.GET.copy()
    if "seed" not in query:
        query["seed"] = str(secrets.randbelow(10**6))
        return redirect(f"{request.path}?{query.urlencode()}")
    try:
        seed = forms.IntegerField(min_value=0, max_value=MAX_SEED).clean(query["seed"])
    except forms.ValidationError as error:
        raise BadInput(Problem(error.messages[0], "seed", "Seed")) from None
    del query["seed"]
    context = {"heading": heading, "autoplay": True, "rematch_url": f"?{query.urlencode()}"}
    context |= {"fly_url": fly_url, **report_context(fight(setup, seed))}
    return render(request, "battles/watch.html", context)


@require_safe
def rulebook(request: HttpRequest, rules: RuleSet | None = None) -> HttpResponse:
    game = rules.key if rules else next(iter(GAMES))
    rules = find_game(game, request.GET.get("rules"))
    context = {
        "rules": rules,
        "other_versions": [version for version in versions_of(game) if version != rules.version],
        "book": book_of(rules),
        "fleet": rules.stock.fleets[0],
    }
    return render(request, "battles/rulebook.html", context)
