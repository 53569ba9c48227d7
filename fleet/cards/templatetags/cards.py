from base64 import b64encode
from typing import Any

from django import template

from battles.engine.core.fleet import Faction, Fleet, Ship
from battles.engine.core.ruleset import RuleSet
from fleet.cards.content import card_of
from fleet.cards.printing import Subject, card_image

register = template.Library()


@register.inclusion_tag("cards/ship_card.html")
def ship_card(
    rules: RuleSet, ship: Ship, faction: Faction, picture: bytes | None = None
) -> dict[str, Any]:
    """The ship's card exactly as it prints, with any continuation."""
    alone = Fleet(game=rules.key, name="", faction=faction, ships=(ship,))
    subject = Subject(alone, lambda place: picture, numbered=False)
    printed = card_image(subject, 0, "svg", apart=True)
    return {
        "card": card_of(rules, ship, faction),
        "faces": [b64encode(face).decode() for face in printed.files],
        "notice": printed.notice,
    }
