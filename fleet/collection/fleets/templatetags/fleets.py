import hashlib

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_block_tag(takes_context=True)
def ship_row(context: template.Context, content: str) -> str:
    """A row that is named after its markup. If the page holds it already, only its name is sent."""
    name = "row-" + hashlib.sha256(content.encode()).hexdigest()[:12]
    if name in (context.get("held") or ()):
        return format_html('<li id="{}" hx-preserve></li>', name)
    return format_html('<li class="panel ship" id="{}">{}</li>', name, content)
