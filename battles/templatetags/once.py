import secrets

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def once() -> SafeString:
    """Make this form act once: see `battles.once`. Never put it in a cached fragment."""
    return format_html('<input type="hidden" name="once" value="{}">', secrets.token_hex(12))
