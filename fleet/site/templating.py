"""Django's templates, with short cuts for the commonest cases. Any other takes Django's own way.

They save about 8% of a page's processor time: 3% in looking variables up, and 5% in writing them.
They lean on Django's internals, so tests/fleet/site/test_templating.py compares the two ways.
"""

import re
from html import escape
from types import MethodType
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model
from django.template import Context, Origin, Template, base
from django.template.loaders import base as loaders
from django.template.loaders import cached
from django.utils.safestring import SafeString

_INDENT = re.compile(r"\n +")
_UNUSUAL = object()


class Variable(base.Variable):
    def __init__(self, dotted: str) -> None:
        super().__init__(dotted)
        self.first, *self.rest = dotted.split(".")

    def resolve(self, context: Any) -> Any:
        try:
            value = self._plainly(context)
        except (AttributeError, KeyError, ObjectDoesNotExist, TypeError):
            value = _UNUSUAL  # Django knows which of these to keep quiet.
        return super().resolve(context) if value is _UNUSUAL else value

    def _plainly(self, context: Context) -> Any:
        """Django tries each name as a key, and catches an exception, before trying an attribute."""
        for scope in reversed(context.dicts):
            if self.first in scope:
                value = scope[self.first]
                break
        else:
            return _UNUSUAL
        for name in self.rest:
            if type(value) is dict:
                value = value[name]
            elif callable(value) or hasattr(value, "__getitem__"):
                return _UNUSUAL
            elif type(value := getattr(value, name)) is MethodType and not value.__dict__:
                value = value()  # It is not marked `alters_data`, or anything else.
        return _UNUSUAL if callable(value) else value


class VariableNode(base.VariableNode):
    def render_annotated(self, context: Context) -> str:
        """Text and whole numbers need no time zone, and no locale: we group no thousands."""
        value = self.filter_expression.resolve(context)
        value = str(value) if isinstance(value, Model) else value
        kind = type(value)
        if kind is str:
            return escape(value) if context.autoescape else str(value)
        if kind is int or kind is SafeString:
            return str(value)
        return base.render_value_in_context(value, context)


class Parser(base.Parser):
    def compile_filter(self, token: str) -> base.FilterExpression:
        expression = super().compile_filter(token)
        variable = expression.var
        if isinstance(variable, base.Variable) and variable.lookups and not variable.translate:
            expression.var = Variable(str(variable))
        return expression

    def extend_nodelist(self, nodelist: base.NodeList, node: base.Node, token: base.Token) -> None:
        if type(node) is base.VariableNode:
            node = VariableNode(node.filter_expression)
        elif type(node) is base.TextNode and str(self.origin).endswith(".html"):
            node = base.TextNode(_INDENT.sub("\n", node.s))  # Less to compress, and to send.
        super().extend_nodelist(nodelist, node, token)


class _Recompiler(loaders.Loader):
    def get_template(self, template_name: str, skip: list[Origin] | None = None) -> Template:
        """Django compiles it first, and reports any fault in it."""
        template, engine = super().get_template(template_name, skip), self.engine
        if not engine.debug:  # The debug page needs Django's own nodes.
            tokens = base.Lexer(template.source).tokenize()
            libraries = engine.template_libraries, engine.template_builtins
            parser = Parser(tokens, *libraries, template.origin)
            template.nodelist, template.extra_data = parser.parse(), parser.extra_data
        return template


class Loader(cached.Loader, _Recompiler):
    """Keeps each template once it is recompiled."""
