import re
from typing import Any

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from battles.engine.core.missions.mission import Mission
from battles.engine.core.ruleset import RuleSet
from battles.orders import orders_of
from battles.rulebook import maps
from battles.rulebook.svg import draw

register = template.Library()


@register.filter
def link_rules(text: str) -> SafeString:
    """Make each rule id a link to that rule, on the same page."""
    return SafeString(re.sub(r"\b[A-Z]H?\d{1,2}\b", r'<a href="#\g<0>">\g<0></a>', escape(text)))


@register.inclusion_tag("battles/rulebook/picture.html")
def mission_map(rules: RuleSet, mission: Mission) -> dict[str, Any]:
    return {"picture": draw(maps.mission_map(rules, mission))}


@register.inclusion_tag("battles/mission/orders.html")
def mission_orders(
    rules: RuleSet, mission: Mission, briefed: str = "ab", you: str = "", budgets: bool = True
) -> dict[str, Any]:
    """Show each side's part, how to win, and the terrain. Only `briefed` sides' briefings show.

    Leave out the `budgets` where fleets come with points of their own, as in a campaign.
    """
    return {"orders": orders_of(rules, mission), "briefed": briefed, "you": you, "budgets": budgets}
