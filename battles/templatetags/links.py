"""Django's `url` and `static` tags, made to remember what they have worked out."""

import html
from functools import lru_cache

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.templatetags import static as files
from django.urls import NoReverseMatch
from django.utils.html import escape
from django.utils.safestring import SafeString

from battles.links import link

register = template.Library()


class LinkNode(defaulttags.URLNode):
    def render(self, context: template.Context) -> str:
        args = [arg.resolve(context) for arg in self.args]
        if self.kwargs or not all(isinstance(arg, (str, int)) for arg in args):
            return super().render(context)
        try:
            address = link(self.view_name.resolve(context), *args)
        except NoReverseMatch:
            return super().render(context)
        if self.asvar:
            context[self.asvar] = address
            return ""
        return html.escape(address) if context.autoescape else address


@register.tag
def url(parser: Parser, token: Token) -> LinkNode:
    node = defaulttags.url(parser, token)
    return LinkNode(node.view_name, node.args, node.kwargs, node.asvar)


@register.simple_tag
def static(path: str) -> SafeString:
    return _address_of(path)


@lru_cache(maxsize=500)
def _address_of(path: str) -> SafeString:
    return escape(files.static(path))
