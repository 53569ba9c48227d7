"""What Discord and Slack each accept: their addresses, bodies, lengths and escapes."""

import html
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

from django.conf import settings

from battles.engine.core.direction import isolated
from battles.engine.core.errors import BadInput

MAX_ADDRESS = 500
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=\d)\.(?= )|:(?=//)", re.MULTILINE)
_SUPPRESS_EMBEDS = 1 << 2


def _length(text: str) -> int:
    """Count in UTF-16 units, which is the strictest way that a service might."""
    return len(text.encode("utf-16-le")) // 2


@dataclass(frozen=True)
class Dialect:
    name: str
    limit: int
    escape: Callable[[str], str]
    text_key: str
    options: Mapping[str, object]

    def passage(self, text: str, link: str) -> str:
        """Escape a text and add its link. One that is too long loses its last lines."""
        # A space of no width after each @ keeps it from even looking like a mention.
        text, ending = isolated(text).replace("@", "@\u200b"), f"\n{link}"
        if _length(whole := self.escape(text) + ending) <= self.limit:
            return whole
        text = text[: self.limit]
        while _length(cut := f"{self.escape(text)}\n…{ending}") > self.limit and text:
            text = text.rpartition("\n")[0] or text[: len(text) // 2]
        return cut

    def message(self, passages: Iterable[str]) -> tuple[dict[str, object], int]:
        """Make a body from as many of these passages as fit, and say how many that is."""
        taken: list[str] = []
        for passage in passages:
            if taken and _length("\n\n".join([*taken, passage])) > self.limit:
                break
            taken.append(passage)
        return {self.text_key: "\n\n".join(taken), **self.options}, len(taken)


DISCORD = Dialect(
    "Discord",
    limit=2000,
    escape=lambda text: _DISCORD_MARKUP.sub(r"\\\g<0>", text),
    text_key="content",
    options={"allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS},
)
SLACK = Dialect(
    "Slack",
    limit=4000,
    escape=lambda text: html.escape(text, quote=False),
    text_key="text",
    options={"mrkdwn": False, "link_names": False, "unfurl_links": False},
)
_WEBHOOKS = {
    r"https://((canary|ptb)\.)?discord(app)?\.com/api(/v\d+)?/webhooks/\d+/[\w-]+/?"
    r"(\?(wait|thread_id)=\w+(&(wait|thread_id)=\w+)?)?": DISCORD,
    r"https://hooks\.slack\.com/services(/\w+)+/?": SLACK,
}


def _origin(url: SplitResult) -> str:
    return f"{url.scheme}://{url.netloc}".lower()


def dialect_of(address: str) -> Dialect:
    """Refuse any address that the server may not post to. The refusal does not repeat it."""
    if len(address) <= MAX_ADDRESS and re.fullmatch(r"[!-~]+", address):
        for pattern, dialect in _WEBHOOKS.items():
            if re.fullmatch(pattern, address):
                return dialect
        if _is_listed(address):
            return DISCORD
    raise BadInput(
        "give the webhook address that Discord or Slack made for you. It starts with "
        "https://discord.com/api/webhooks/ or https://hooks.slack.com/services/.",
        field="webhook",
    )


def _is_listed(address: str) -> bool:
    try:
        return _origin(urlsplit(address)) in settings.WEBHOOK_HOSTS
    except ValueError:
        return False
