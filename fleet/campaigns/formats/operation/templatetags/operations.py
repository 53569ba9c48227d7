from typing import Any

from django import template

from battles.engine.registry import GAMES
from fleet.campaigns.formats.operation import state
from fleet.campaigns.formats.operation.opening import stock_operation_id
from fleet.campaigns.formats.operation.plan.journey import Step
from fleet.campaigns.formats.operation.plan.parts import Scene
from fleet.campaigns.formats.operation.stock import STOCK
from fleet.campaigns.models import Fixture, Result
from fleet.collection.army_lists.stock import stock_id

register = template.Library()


@register.inclusion_tag("campaigns/formats/operation/starters.html", takes_context=True)
def operations_to_start(context: template.Context) -> dict[str, Any]:
    """Offer each game's stock operation, with the fleet that it was written for."""
    starters = [
        {
            "pk": stock_operation_id(game),
            "plan": plan,
            "rules": GAMES[game],
            "fleet": (fleet := GAMES[game].stock.fleets[0]),
            "fleet_id": stock_id(game, "fleet", fleet.name),
        }
        for game, plan in STOCK.items()
    ]
    return {"starters": starters, "user": context["user"]}


@register.simple_tag
def chapter_of(fixture: Fixture) -> Scene:
    return state.plan_of(fixture.campaign).scenes[fixture.chapter]


@register.simple_tag
def step_of(result: Result) -> Step | None:
    """Find the result on its player's path. A void may have set it aside."""
    journey = state.journeys_of(result.campaign)[state.player_in(result.fixture).pk]
    return next((step for step in journey.steps if step.outcome.result == result.pk), None)
