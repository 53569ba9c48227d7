"""The parts of a report and of its tile on which a template would spend most of its time."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

import msgspec
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from battles.banners import Flag
from battles.engine.core.story import Beat
from battles.templatetags.art import backdrop, emblem

register = template.Library()


@register.filter
def face_off(sides: Sequence[Flag]) -> SafeString:
    """Draw two sides facing each other on one line, which reads as "one against the other"."""
    a, b = map(_side, sides)
    against = '<span class="visually-hidden">against</span>'
    return SafeString(f'<span class="face-off slim">{a} {against} {b}</span>')


@lru_cache(maxsize=500)
def _side(flag: Flag) -> str:
    art = backdrop(flag.colours), emblem(flag.emblem, flag.colours)
    return format_html('<span class="livery">{}{}<bdi>{}</bdi></span>', *art, flag.name)


@register.simple_tag
def story_items(moments: list[tuple[int, Beat]], rulebook: str) -> SafeString:
    return SafeString("\n".join([_item(place, beat, rulebook) for place, beat in moments]))


def _item(place: int, beat: Beat, rulebook: str) -> str:
    opening = "<li>" if beat.major else '<li class="minor">'
    dice = "".join(map(_die, beat.dice))
    rule = _rule(rulebook, beat.rule, beat.exception)
    return f'{opening}<a href="#t={place}">{escape(beat.text)}</a>{dice}{rule}</li>'


@lru_cache(maxsize=100)
def _die(face: object) -> str:
    return format_html(" <kbd>{}</kbd>", face)


@lru_cache(maxsize=500)
def _rule(rulebook: str, rule: str, exception: str) -> str:
    badge = format_html(' <span class="badge">{}</span>', exception) if exception else ""
    return format_html('{0} <a class="rule" href="{1}#{2}">{2}</a>', badge, rulebook, rule)


@register.filter
def script_text(value: object) -> SafeString:
    """JSON that cannot end the script element which holds it."""
    return SafeString(msgspec.json.encode(value).replace(b"<", rb"\u003C").decode())
