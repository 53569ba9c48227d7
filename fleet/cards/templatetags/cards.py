import math
from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from battles.art import livery
from battles.colours import NIGHT, WHITE, readable
from battles.engine.core.fleet import Faction, Fleet, Ship
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sheet import Mount
from battles.templatetags.art import silhouette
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


@register.simple_tag
def band(colours: Sequence[str] | None = None) -> SafeString:
    """Paint the header of a `card`: the main colour, and a plate of the accent for its points."""
    return _band(*livery(colours or ()))


@lru_cache(maxsize=200)
def _band(main: str, accent: str) -> SafeString:
    return format_html(
        '<svg class="band" aria-hidden="true"><rect width="100%" height="100%" fill="{}"/>'
        '<rect class="plate" x="100%" height="100%" fill="{}"/></svg>',
        readable(main, WHITE, 5.5),
        readable(accent, NIGHT, 7),
    )


@register.simple_tag
def in_space(ships: str | Sequence[str], colours: Sequence[str] | None = None) -> SafeString:
    """Fill the window of a `card` with one silhouette or several, above a planet."""
    return _in_space((ships,) if isinstance(ships, str) else tuple(ships), livery(colours or ()))


@lru_cache(maxsize=200)
def _in_space(ships: tuple[str, ...], colours: tuple[str, str]) -> SafeString:
    return format_html(
        '<svg class="glow" aria-hidden="true"><rect width="100%" height="100%" fill="{}"/>'
        '<circle cx="3%" cy="115%" r="30%" fill="{}"/></svg>{}',
        *colours,
        SafeString("".join(silhouette(key, colours) for key in ships)),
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
