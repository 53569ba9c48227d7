from collections.abc import Sequence
from typing import Any

from django import template
from django.http import HttpRequest

from battles.art import silhouette_of
from battles.engine.core.ruleset import RuleSet
from fleet.accounts.models import User
from fleet.collection.army_lists.models import FLIGHT, Draft
from fleet.collection.army_lists.presentation import Shown, show_faction
from fleet.collection.designs.models import Design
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
def with_flights(factions: Sequence[Faction], user: User) -> list[tuple[Faction, list[str]]]:
    """Pair each faction with the first silhouettes of its draft, if it is the user's own."""
    own = [faction.pk for faction in factions if faction.is_owned_by(user)]
    drafts = Draft.objects.filter(faction__in=own).values_list("faction", "army_list")
    ids = {pk: [ship["design"] for ship in ships[:FLIGHT]] for pk, ships in drafts}
    designs = Design.objects.in_bulk([pk for each in ids.values() for pk in each])
    keys = {pk: silhouette_of(design, design.rules) for pk, design in designs.items()}
    return [(each, [keys[pk] for pk in ids.get(each.pk, ()) if pk in keys]) for each in factions]


@register.filter
def unbound_by(draft: Draft, design_id: str) -> str:
    return draft.unbound_by(design_id)
