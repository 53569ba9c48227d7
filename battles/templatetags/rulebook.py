import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def link_rules(text: str) -> SafeString:
    """Make each rule id a link to that rule, on the same page."""
    return SafeString(re.sub(r"\b[A-Z]H?\d{1,2}\b", r'<a href="#\g<0>">\g<0></a>', escape(text)))
