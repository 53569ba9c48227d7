from functools import cache
from typing import Any, NamedTuple

from django import template
from django.template.loader import render_to_string
from django.urls import reverse

from battles.engine.registry import GAMES
from fleet.campaigns.formats.operation import state
from fleet.campaigns.formats.operation.models import Operation
from fleet.campaigns.formats.operation.opening import stock_operation_id
from fleet.campaigns.formats.operation.stock import STOCK
from fleet.campaigns.models import Fixture
from fleet.collection.army_lists.stock import stock_id

register = template.Library()


class Starter(NamedTuple):
    """A game's stock operation, with the fleet that it was written for."""

    name: str
    cover: str
    start_url: str
    fleet_id: str


@cache
def _starters() -> list[Starter]:
    starters = []
    for game, plan in STOCK.items():
        operation = Operation(pk=stock_operation_id(game), **Operation.columns(plan))
        cover = render_to_string("campaigns/formats/operation/cover.html", {"thing": operation})
        start = reverse("campaigns:start_operation", args=[operation.pk])
        fleet = stock_id(game, "fleet", GAMES[game].stock.fleets[0].name)
        starters.append(Starter(plan.name, cover, start, fleet))
    return starters


@register.inclusion_tag("campaigns/formats/operation/starters.html", takes_context=True)
def operations_to_start(context: template.Context) -> dict[str, Any]:
    return {"starters": _starters(), "can_start": context["user"].is_authenticated}


@register.simple_tag(takes_context=True)
def story_at(context: template.Context, fixture: Fixture, result: str = "") -> dict[str, Any]:
    """Find a fixture's chapter, and the step that its `result` made unless a void set it aside."""
    player, campaign = state.player_in(fixture), context["campaign"]
    player.campaign, journeys = campaign, state.journeys_of(campaign)
    journey = journeys[player.pk]
    return {
        "chapter": journey.plan.scenes[fixture.chapter],
        "step": next((step for step in journey.steps if step.outcome.result == result), None),
        "spoils": state.would_spoil(context["user"], player, journeys),
        "player": player,
        "url": state.story_url(player, context["request"].GET.get("key", "")),
    }
