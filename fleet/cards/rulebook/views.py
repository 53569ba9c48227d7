from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import find_game
from fleet.cards.forms import PrintForm
from fleet.cards.rulebook.printing import rulebook_pdf
from fleet.cards.stored import download
from fleet.collection.factions.emblems import emblem_bytes
from fleet.collection.fleets.models import Fleet

_stock_pdf = lru_cache(maxsize=6)(rulebook_pdf)


@require_safe
def pdf(request: HttpRequest, rules: RuleSet) -> HttpResponse:
    rules = find_game(rules.key, request.GET.get("rules"))
    printed = _stock_pdf(rules, options=PrintForm(request.GET).options())
    return download(printed, f"{rules.name} rulebook", "pdf")


@require_safe
def fleet_pdf(request: HttpRequest, pk: str) -> HttpResponse:
    fleet = Fleet.objects.whole().find_visible(request, pk)
    options = PrintForm(request.GET).options()
    printed = rulebook_pdf(fleet.rules, [fleet.snapshot()], options, emblem_bytes)
    return download(printed, f"{fleet.rules.name} rulebook for {fleet}", "pdf")
