"""Dates and times, which `site/times.js` puts in the reader's own zone."""

from datetime import datetime

from django import template
from django.utils.safestring import SafeString

register = template.Library()

FORMATS = {
    "day": "{0.day} {0:%b %Y}",
    "time": "{0.day} {0:%b %Y, %H:%M %Z}",
    "deadline": "{0:%a} {0.day} {0:%b, %H:%M %Z}",
}
"""What a reader with no script sees, in the server's zone. The script has the same three."""


@register.filter(expects_localtime=True)
def when(moment: datetime, style: str = "time") -> SafeString:
    exactly, words = moment.isoformat(timespec="seconds"), FORMATS[style].format(moment)
    return SafeString(f'<time datetime="{exactly}" data-style="{style}">{words}</time>')
