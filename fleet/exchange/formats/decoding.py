"""Bytes to text, and text to JSON values, whatever program saved them."""

import codecs
import json
import math
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from typing import NoReturn

from battles.child_process.calling import shared
from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fleetfile import MAX_BYTES

MAX_DEPTH = 20

_CODE_PAGES = {"cp1252": "Windows-1252 (Western)", "cp1251": "Windows-1251 (Cyrillic)"}
_OTHER_KINDS = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"\x1f\x8b": "a gzip archive",
    b"PK\x03\x04": "a zip archive",
    b"{\\rtf": "a rich-text document",
    b"SQLite format 3": "a database",
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls), or one with a password",
}


def wrong_kind(kind: str) -> BadInput:
    return BadInput(f"This file is {kind}. Use JSON, CSV or xlsx.")


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadInput("The file is too large; the limit is 1 MB.")


def _encoding(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if "\0" not in data.decode():  # With NULs, it is more likely UTF-16.
            return "utf-8"
    return codecs.lookup(
        shared("fleet.exchange.formats.code_pages:detect", data, MAX_BYTES) or "utf-8"
    ).name


def encoding_notes(data: bytes) -> tuple[str, ...]:
    """A file does not say which code page it is in, so its reader should check our guess."""
    if data.isascii() or not (code_page := _CODE_PAGES.get(_encoding(data))):
        return ()
    return (
        f"The file is not Unicode, and was read as {code_page}. If any name looks wrong, save it "
        "as xlsx or as “CSV UTF-8”, and import that.",
    )


def _decode(data: bytes) -> str:
    try:
        return data.decode(_encoding(data))
    except UnicodeDecodeError:
        raise BadInput(
            "This file is not text in UTF-8, UTF-16, Windows-1252 or Windows-1251. If it is a "
            "sheet, save it as xlsx or as “CSV UTF-8”."
        ) from None


def decode_text(data: bytes) -> str:
    """The file's text, with Unix line ends, and without the fence that a chat puts round it."""
    for signature, kind in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise wrong_kind(kind)
    text = _decode(data).strip("\ufeff\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if text[:1000].count("\0") > 50:
        raise wrong_kind("not text")
    if text.lstrip().startswith("```"):
        # The fence's own line stays, blank, so that line numbers hold.
        text = re.sub("```.*", "", text, count=1).rstrip().removesuffix("```")
    if not text.strip():
        raise BadInput("The file is empty.")
    return text


def composed(text: str) -> str:
    """“Zoë” in one spelling, though a Mac may store its accent apart. Prose is left alone."""
    return unicodedata.normalize("NFC", text) if len(text) <= 200 else text


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(data := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadInput(f"The field {quoted(key)} appears twice in one object. Remove one.")
    return data


def _too_deep() -> NoReturn:
    raise BadInput(f"The JSON is nested too deeply; the limit is {MAX_DEPTH} levels.")


def _checked(value: object, path: tuple[str | int, ...] = ()) -> object:
    if len(path) > MAX_DEPTH:
        _too_deep()
    if isinstance(value, str):
        return composed(value)
    if isinstance(value, dict):
        return {key: _checked(item, (*path, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_checked(item, (*path, place)) for place, item in enumerate(value)]
    if isinstance(value, float) and not math.isfinite(value):
        where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
        raise BadInput(f"{quoted(where.lstrip('.'), 80)} is NaN or infinite, which is no number.")
    return value


def parse_json(text: str) -> object:
    try:
        return _checked(json.loads(text, object_pairs_hook=_object))
    except json.JSONDecodeError as error:
        raise BadInput(
            f"This is not valid JSON: line {error.lineno}, column {error.colno}: {_cause(error)}."
        ) from None
    except RecursionError:
        _too_deep()
    except BadInput:
        raise
    except ValueError:
        raise BadInput("A number in this JSON has too many digits.") from None


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if before.endswith(",") and after.startswith(("]", "}")):
        return "remove the comma before this bracket"
    if after.startswith(("“", "”", "'")):
        return 'JSON takes only straight double quotes (")'
    if not after.strip():
        return "it ends too soon"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
