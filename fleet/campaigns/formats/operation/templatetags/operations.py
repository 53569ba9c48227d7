from typing import Any

from django import template

from battles.engine.registry import GAMES
from fleet.campaigns.formats.operation import state
from fleet.campaigns.formats.operation.opening import stock_operation_id
from fleet.campaigns.formats.operation.stock import STOCK
from fleet.campaigns.models import Fixture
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
