"""Dates and times, which `site/times.js` puts in the reader's own zone."""

from datetime import datetime

from django import template
from django.template.defaultfilters import date
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

FORMATS = {"day": "j M Y", "time": "j M Y, H:i T", "deadline": "D j M, H:i T"}
"""What a reader with no script sees, in the server's zone. The script has the same three."""


@register.filter(expects_localtime=True)
def when(moment: datetime, style: str = "time") -> SafeString:
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        style,
        date(moment, FORMATS[style]),
    )
