from typing import Any

from django import template
from django.http import HttpRequest

from battles.engine.core.ruleset import RuleSet
from fleet.accounts.models import User
from fleet.collection.army_lists.models import Draft
from fleet.collection.army_lists.presentation import Shown, show_faction
from fleet.collection.factions.models import Faction

register = template.Library()


@register.simple_tag
def shown_list(request: HttpRequest, faction: Faction) -> Shown:
    return show_faction(request, faction)


@register.inclusion_tag("collection/army_lists/from_armoury.html")
def from_armoury(user: User, rules: RuleSet) -> dict[str, Any]:
    """For the designer: buttons that fit a weapon from any of the user's armouries."""
    drafts = Draft.objects.filter(faction__owner=user, faction__game=rules.key)
    return {"drafts": [draft for draft in drafts.select_related("faction") if draft.armoury]}


@register.filter
def unbound_by(draft: Draft, design_id: str) -> str:
    return draft.unbound_by(design_id)
