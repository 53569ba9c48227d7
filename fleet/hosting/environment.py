"""Reads the host's choices from the environment, and names the variable when one is wrong."""

import json
import math
import os
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit
from zoneinfo import ZoneInfo

from django.core.files import locks
from platformdirs import user_data_path

from battles.engine.core.errors import BadInput, quoted

KEY_LENGTH = 50
# What `serve` tells its children: its process id, and that it has made the database.
PARENT, SERVING = "READYROOM_PARENT", "READYROOM_SERVING"
# It also tells them the address at which it serves, for links where READYROOM_URL is not set.
SERVED_AT = "READYROOM_SERVED_AT"


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def choice(name: str, choices: Sequence[str]) -> str:
    """Read a variable that must be one of these choices, of which the first is the default."""
    value = text(name).lower() or choices[0]
    if value not in choices:
        raise BadInput(f"{name}: {quoted(value)} is not one of {', '.join(choices)}.")
    return value


def number(name: str, default: float) -> float:
    try:
        value = float(text(name) or default)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise BadInput(f"{name}: expected a number, 0 or more, not {quoted(text(name))}.")
    return value


def time_zone(name: str) -> str:
    if zone := text(name):
        try:
            ZoneInfo(zone)
        except (KeyError, ValueError, OSError):
            raise BadInput(f"{name}: {quoted(zone)} is not a zone like Europe/London.") from None
    return zone or "UTC"


def backend(name: str, default: str) -> dict[str, Any]:
    """One entry of a setting such as STORAGES, given as JSON."""
    try:
        entry = json.loads(text(name)) if text(name) else {"BACKEND": default}
    except ValueError:
        entry = None
    if not isinstance(entry, dict) or "BACKEND" not in entry:
        raise BadInput(f'{name}: expected JSON such as {{"BACKEND": "…", "OPTIONS": {{…}}}}.')
    return entry


def _url(name: str, schemes: Sequence[str], example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        names_a_host = url.scheme in schemes and url.hostname and url.port != 0
        if names_a_host and url.path in ("", "/"):
            return url
    except ValueError:
        pass
    # The value is not repeated, because it may hold a password.
    raise BadInput(f"{name}: expected an address with no path, such as {example}.")


def site_url() -> str:
    url = _url("READYROOM_URL", ("https", "http"), "https://fleets.example.org")
    return f"{url.scheme}://{url.netloc.lower()}" if url else ""


def mail_server() -> SplitResult | None:
    return _url("READYROOM_MAIL", ("smtp", "smtps"), "smtp://user:password@mail.example.org:587")


def credentials(url: SplitResult) -> tuple[str, str]:
    return unquote(url.username or ""), unquote(url.password or "")


def data_folder() -> Path:
    folder = Path(text("READYROOM_DATA") or user_data_path("readyroom")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"READYROOM_DATA: cannot use {folder}: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    """The given key, or else the data folder's own, which the first process to ask creates."""
    if key := text("READYROOM_SECRET_KEY"):
        if len(key) < KEY_LENGTH:
            raise BadInput(f"READYROOM_SECRET_KEY: use {KEY_LENGTH} random characters or more.")
        return key
    path = folder / "secret-key"
    try:
        with open(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+") as file:
            locks.lock(file, locks.LOCK_EX)
            if len(key := file.read().strip()) < KEY_LENGTH:
                file.seek(0)
                file.write(key := secrets.token_urlsafe(KEY_LENGTH))
                file.flush()
                os.fsync(file.fileno())
    except OSError as error:
        raise BadInput(f"READYROOM_DATA: cannot use {path}: {error.strerror}.") from None
    return key
