"""Right-to-left names are isolated as a page leaves, so that no template need remember to."""

import html
import re

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from battles.engine.core.direction import TURNS, isolated

_ASCII = bytes(range(128))
_PART = re.compile(
    r"""
    <(script|style|textarea|pre|bdi)\b.*?</\1\s*>         # Data, or isolated already.
    | <(p|div)\s[^>]*\bdir="auto".*?</\2\s*>              # Prose, which has its own direction.
    | <(?:[^>"]|"[^"]*")*+>                               # Any other tag, with its attributes.
    | (?P<text>[^<]+)
    """,
    re.DOTALL | re.VERBOSE,
)


def _isolate(part: re.Match[str]) -> str:
    if part["text"] and TURNS.search(part["text"]):
        return html.escape(isolated(html.unescape(part["text"])))
    return part[0]


def _may_turn(page: bytes) -> bool:
    """Search only the few characters that are not ASCII, which is ten times as quick."""
    return bool(TURNS.search(page.translate(None, _ASCII).decode()))


class IsolateNamesMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and not response.streaming and _may_turn(response.content):
            response.content = _PART.sub(_isolate, response.text)
        return response
