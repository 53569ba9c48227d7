"""Bytes to text, and text to JSON values, whatever program saved them."""

import json
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import NoReturn

import chardet

from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fleetfile import MAX_BYTES
from battles.engine.core.nodes import problem_at

MAX_DEPTH = 20
FORUM_TAGS = "code|quote|spoiler|pre"

_KINDS = {
    "application/pdf": "a PDF",
    "application/zip": "a zip archive",
    "application/gzip": "a gzip archive",
    "image/png": "a PNG picture",
    "image/jpeg": "a JPEG picture",
}
_UNKNOWN_KIND = "not text, but perhaps an old Office file (.xls), or one with a password"
_OPENING_FENCE = re.compile(rf"\A(\s*)(?:```.*|(?:\[(?:{FORUM_TAGS})\b[^\]\n]*\])+)", re.IGNORECASE)
_CLOSING_FENCE = re.compile(rf"(?:```|(?:\[/(?:{FORUM_TAGS})\]){{1,4}})\Z", re.IGNORECASE)


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith(("ASCII", "UTF-8", "UTF-16", "UTF-32"))

    @property
    def notes(self) -> tuple[str, ...]:
        """A file does not say which code page it is in, so its reader should check the guess."""
        if self.is_unicode:
            return ()
        return (
            f"The file is not Unicode, and was read as {self.encoding}. If any name looks wrong, "
            "save it as xlsx or as “CSV UTF-8”, and import that.",
        )


def wrong_kind(kind: str) -> BadInput:
    return BadInput(f"This file is {kind}. Use JSON, CSV or xlsx.")


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadInput("The file is too large; the limit is 1 MB.")


def decode(data: bytes) -> Decoded:
    """The file's text, with Unix line ends, and without the fence that a chat puts round it."""
    found = chardet.detect(data, max_bytes=MAX_BYTES)
    if not (encoding := found["encoding"]):
        raise wrong_kind(_KINDS.get(found["mime_type"] or "", _UNKNOWN_KIND))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise BadInput(f"This {encoding} text is damaged or cut short. Save it again.") from None
    return Decoded(_tidy(text), encoding.upper().removesuffix("-SIG").replace("WINDOWS", "Windows"))


def decode_json(data: bytes) -> object:
    """Read JSON that gets no preview. The standard makes it Unicode, so nothing is guessed."""
    check_size(data)
    try:
        return parse_json(_tidy(data.decode(json.detect_encoding(data))))
    except UnicodeDecodeError:
        raise BadInput("This is not JSON in Unicode. If it is JSON, save it as UTF-8.") from None


def declared_format(data: bytes) -> str:
    """Give the `format` that a JSON file names, or nothing for any other file."""
    try:
        file = parse_json(_tidy(data.decode(json.detect_encoding(data), "replace")))
    except BadInput:
        return ""
    return str(file.get("format", "")) if isinstance(file, dict) else ""


def _tidy(text: str) -> str:
    text = _unfenced(text.strip("\ufeff\x1a").replace("\r\n", "\n").replace("\r", "\n"))
    if not text.strip():
        raise BadInput("The file is empty.")
    return text


def _unfenced(text: str) -> str:
    # The fence's own line stays, blank, so that line numbers hold.
    inside, is_fenced = _OPENING_FENCE.subn(r"\1", text)
    return _CLOSING_FENCE.sub("", inside.rstrip()) if is_fenced else text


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
        where = quoted(where.lstrip("."), 80)[1:-1]
        raise BadInput(problem_at(where, "it is NaN or infinite, which is no number."))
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
    if error.msg.startswith("Illegal trailing comma"):  # Python 3.13 points at the comma itself.
        return "remove the comma here"
    if after.startswith(("“", "”", "'")):
        return 'JSON takes only straight double quotes (")'
    if not after.strip():
        return "it ends too soon"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
