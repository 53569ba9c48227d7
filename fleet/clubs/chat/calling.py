"""One request to a webhook. `http.client` follows no redirect, and logs no address."""

import json
import re
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

TIMEOUT_SECONDS = 10
MAX_WAIT_SECONDS = 3600
GONE = (401, 403, 404, 410)
"""Both services answer with one of these for a webhook that is deleted, revoked or archived."""


@dataclass(frozen=True)
class Answer:
    status: int
    """This is 0 if there was no answer."""
    words: str
    wait: float = 0
    """How many seconds the service asked us to leave before the next request."""

    @property
    def is_gone(self) -> bool:
        return self.status in GONE

    @property
    def is_worth_retrying(self) -> bool:
        return self.status in (0, 408, 429) or self.status >= 500


def call(address: str, body: Mapping[str, object]) -> Answer:
    url = urlsplit(address)
    connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
    target = url._replace(scheme="", netloc="", fragment="").geturl()
    headers = {"Content-Type": "application/json", "User-Agent": "ReadyRoom"}
    try:
        with closing(connect(url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", target, json.dumps(body).encode(), headers)
            reply = connection.getresponse()
            text = reply.read(2000).decode(errors="replace")
    except (OSError, HTTPException) as error:
        return Answer(0, f"No answer ({type(error).__name__}).")
    waits = [reply.getheader("Retry-After"), *re.findall(r'"retry_after":\s*([\d.]+)', text)]
    if reply.getheader("X-RateLimit-Remaining") == "0":
        waits.append(reply.getheader("X-RateLimit-Reset-After"))
    words = _fit_to_show(f"{reply.status} {reply.reason} {text}", target)
    return Answer(reply.status, words, max(map(_seconds, waits)))


def _seconds(value: str | None) -> float:
    with suppress(ValueError):
        return min(MAX_WAIT_SECONDS, max(0, float(value or 0)))
    return 0


def _fit_to_show(words: str, target: str) -> str:
    """An error page may quote the address, so every long part of it is taken out."""
    for part in re.findall(r"[\w-]{9,}", target):
        words = words.replace(part, "…")
    return "".join(filter(str.isprintable, " ".join(words.split())))[:200]
