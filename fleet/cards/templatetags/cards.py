import math
from base64 import b64encode
from typing import Any

from django import template

from battles.engine.core.fleet import Faction, Fleet, Ship
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sheet import Mount
from fleet.cards.content import arcs_in_words, card_of
from fleet.cards.printing import Subject, card_image
from fleet.collection.factions.emblems import emblem_bytes

register = template.Library()
register.filter(arcs_in_words)


@register.filter
def arcs_path(mount: Mount) -> str:
    """SVG path data for a weapon's arcs, on a dial of radius 10 with the nose at the top."""

    def rim(degrees: float) -> str:
        angle = math.radians(degrees)
        return f"{-10 * math.sin(angle):.2f} {-10 * math.cos(angle):.2f}"

    # Each wedge is drawn in halves, since one arc cannot make a whole circle.
    return "".join(
        f"M0 0L{rim(start)}A10 10 0 0 0 {rim((start + end) / 2)}A10 10 0 0 0 {rim(end)}Z"
        for start, end in mount.arcs
    )


@register.inclusion_tag("cards/ship_card.html")
def ship_card(
    rules: RuleSet, ship: Ship, faction: Faction, picture: bytes | None = None
) -> dict[str, Any]:
    """The ship's card exactly as it prints, with any continuation."""
    alone = Fleet(game=rules.key, name="", faction=faction, ships=(ship,))
    subject = Subject(alone, lambda place: picture, numbered=False, uploads=emblem_bytes)
    printed = card_image(subject, 0, "svg", apart=True)
    return {
        "card": card_of(rules, ship, faction),
        "faces": [b64encode(face).decode() for face in printed.files],
        "notice": printed.notice,
    }
