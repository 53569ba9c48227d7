"""The two long parts of a report's page, on which a template would spend most of its time."""

from html import escape

import msgspec
from django import template
from django.utils.safestring import SafeString

from battles.engine.core.story import Beat

register = template.Library()


@register.simple_tag
def story_items(moments: list[tuple[int, Beat]], rulebook: str) -> SafeString:
    rulebook = escape(rulebook)
    return SafeString("\n".join(_item(place, beat, rulebook) for place, beat in moments))


def _item(place: int, beat: Beat, rulebook: str) -> str:
    opening = "<li>" if beat.major else '<li class="minor">'
    dice = "".join(f" <kbd>{escape(str(die))}</kbd>" for die in beat.dice)
    badge = f' <span class="badge">{escape(str(beat.exception))}</span>' if beat.exception else ""
    rule = escape(str(beat.rule))
    return (
        f'{opening}<a href="#t={place}">{escape(str(beat.text))}</a>{dice}{badge} '
        f'<a class="rule" href="{rulebook}#{rule}">{rule}</a></li>'
    )


@register.filter
def script_text(value: object) -> SafeString:
    """JSON that cannot end the script element which holds it."""
    return SafeString(msgspec.json.encode(value).replace(b"<", rb"\u003C").decode())
