"""Silhouettes, emblems and stars in any template. Colours are attributes, to suit a strict CSP."""

from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from battles import art
from battles.colours import WHITE, readable

register = template.Library()
register.filter(art.silhouette_of)


@register.filter
def upload_url(key: str) -> str:
    """Give the address of the uploaded picture with this key, or nothing for one of our shapes."""
    return reverse("factions:emblem", args=[key]) if art.is_uploaded(key or "") else ""


@register.simple_tag
def silhouette(key: str, colours: Sequence[str] | None = None) -> SafeString:
    if url := upload_url(key):
        return format_html(
            '<svg class="silhouette" viewBox="-52 -52 104 104" aria-hidden="true">'
            '<image x="-52" y="-52" width="104" height="104" href="{}"/></svg>',
            url,
        )
    return _silhouette(art.silhouette(key), *art.livery(colours or ()))


@lru_cache(maxsize=500)
def _silhouette(shape: art.Silhouette, main: str, accent: str) -> SafeString:
    return format_html(
        '<svg class="silhouette" viewBox="-52 -52 104 104" aria-hidden="true">'
        '<path class="hull" fill="{}" d="{}"/><path fill="{}" d="{}"/></svg>',
        main,
        shape.hull,
        accent,
        shape.trim,
    )


@register.simple_tag
def emblem(key: str, colours: Sequence[str] | None = None) -> SafeString:
    if url := upload_url(key):
        return format_html(
            '<svg class="emblem" viewBox="-64 -64 128 128" aria-hidden="true">'
            '<circle r="62" fill="{}"/>'
            '<image x="-58" y="-58" width="116" height="116" href="{}"/></svg>',
            art.livery(colours or ())[0],
            url,
        )
    return _emblem(art.emblem(key), *art.livery(colours or ()))


@lru_cache(maxsize=500)
def _emblem(outline: str, main: str, accent: str) -> SafeString:
    return format_html(
        '<svg class="emblem" viewBox="-64 -64 128 128" aria-hidden="true">'
        '<circle r="62" fill="{}"/><path fill="{}" fill-rule="evenodd" d="{}"/></svg>',
        main,
        readable(accent, main, 2.5),
        outline,
    )


@register.simple_tag
def backdrop(colours: Sequence[str] | None = None) -> SafeString:
    """Paint the element of class `livery` that holds this tag in a faction's colours."""
    return _backdrop(*art.livery(colours or ()))


@lru_cache(maxsize=500)
def _backdrop(main: str, accent: str) -> SafeString:
    return format_html(
        '<svg class="backdrop" aria-hidden="true">'
        '<rect width="100%" height="100%" fill="{0}" />'
        '<circle cx="100%" cy="115%" r="22%" fill="{1}" fill-opacity=".1"/>'
        '<line x2="100%" y1="100%" y2="100%" stroke="{1}" stroke-width="7"/></svg>',
        readable(main, WHITE, 7),
        accent,
    )


@register.filter
@lru_cache(maxsize=10)
def stars(count: int) -> SafeString:
    label = f"{count} star{'' if count == 1 else 's'}"
    return format_html(
        '<span class="stars" role="img" aria-label="{}">{}</span>', label, "★" * count
    )
