"""An entry's colours on a page. These are filters, which cost a long table less than tags do."""

from functools import lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from battles.templatetags.art import backdrop, emblem, silhouette
from fleet.campaigns.models import Entry
from fleet.campaigns.models.livery import Livery

register = template.Library()


@register.filter
def badge(livery: Livery) -> SafeString:
    return emblem(livery.emblem, livery.colours)


@register.filter
def banner(livery: Livery) -> SafeString:
    """Give what an element of class `livery` begins with: its backdrop and its emblem."""
    return backdrop(livery.colours) + badge(livery)


@register.filter
def flight(livery: Livery) -> SafeString:
    return _flight(tuple(livery.ships), tuple(livery.colours))


@lru_cache(maxsize=200)
def _flight(keys: tuple[str, ...], colours: tuple[str, ...]) -> SafeString:
    ships = format_html_join("", "{}", ([silhouette(key, colours)] for key in keys))
    return format_html('<div class="flight">{}</div>', ships)


@register.simple_tag
def crest(entry: Entry) -> SafeString:
    """Name a player, after their emblem."""
    return format_html('<span class="crest">{}{}</span>', badge(entry.livery), entry)
