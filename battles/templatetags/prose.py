from django import template
from django.utils.html import linebreaks
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def paragraphs(text: str) -> SafeString:
    """Show what a user wrote, with each paragraph running the way that its script does."""
    return SafeString(linebreaks(text, autoescape=True).replace("<p>", '<p dir="auto">'))
