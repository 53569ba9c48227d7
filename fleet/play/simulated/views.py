from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from battles.engine.core.ruleset import RuleSet


@require_safe
def new(request: HttpRequest, rules: RuleSet) -> HttpResponse:
    """People have shared this address, to offer a fleet or a mission for a simulation."""
    query = request.GET.dict() | {"flown_by": "computer"}
    return redirect(reverse("matches:new", args=[rules], query=query))
