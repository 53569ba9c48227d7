from django import template
from django.utils.html import linebreaks
from django.utils.safestring import SafeString

from battles import lore

register = template.Library()


@register.filter
def paragraphs(text: str) -> SafeString:
    """Show what a user wrote, with each paragraph running the way that its script does."""
    return SafeString(linebreaks(text, autoescape=True).replace("<p>", '<p dir="auto">'))


@register.filter
def markdown(text: str) -> SafeString:
    """Show lore or a story, with its headings and emphasis."""
    return SafeString(f'<div class="lore">{lore.as_html(text)}</div>' if text else "")
