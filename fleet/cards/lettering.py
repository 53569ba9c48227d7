"""The cards' typeface. A character that it lacks comes from the host's fonts, or is named."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import fontpkg  # type: ignore[import-untyped]

from battles.child_process.calling import alone
from battles.engine.core.direction import isolated

FAMILY = "Fira Sans Condensed"
MISSING_GLYPH = "?"
LOOKALIKES = {"″": '"', "′": "'"}
MOST_NAMED = 12


@cache
def font_folder() -> Path:
    return Path(fontpkg.path(FAMILY).parent)


def needs_hosts_fonts(text: str) -> bool:
    """Our family alone is used where it will do, so that a card is the same on every machine."""
    return not text.isascii() and any(c > "\x7f" for c in set(text) - _repertoire())


@cache
def _hosts_repertoire() -> frozenset[int]:
    """Read which characters the host's fonts have, when a card first needs them."""
    return frozenset(alone("fleet.cards.typesetting:hosts_characters", font_folder()))


@cache
def _repertoire() -> frozenset[str]:
    return frozenset(map(chr, alone("fleet.cards.typesetting:characters_in", fontpkg.path(FAMILY))))


def _glyph(char: str) -> str | None:
    if char.isspace():
        return " "
    if unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f":
        return ""  # Joiners, direction marks and variation selectors have no shape to lose.
    if char in _repertoire():
        return char
    return LOOKALIKES.get(char) or (char if ord(char) in _hosts_repertoire() else None)


def printable(data: object, missing: set[str]) -> object:
    """JSON data with all its text fit to print. Adds whatever had to be replaced to `missing`."""
    match data:
        case str() if not (data.isascii() and data.isprintable()):
            glyphs = [(char, _glyph(char)) for char in unicodedata.normalize("NFC", data)]
            missing.update(char for char, glyph in glyphs if glyph is None)
            text = "".join(MISSING_GLYPH if glyph is None else glyph for _, glyph in glyphs)
            return isolated(text)
        case dict():
            return {key: printable(value, missing) for key, value in data.items()}
        case list() | tuple():
            return [printable(item, missing) for item in data]
    return data


def notice(missing: Iterable[str]) -> str:
    """Says which characters cannot print, in ASCII so that a header or the PDF can carry it."""
    names = [f"U+{ord(c):04X} {unicodedata.name(c, '').lower()}".strip() for c in sorted(missing)]
    if not names:
        return ""
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return (
        f"Some characters cannot be printed, and appear as {MISSING_GLYPH} instead: "
        f"{', '.join(names[:MOST_NAMED])}{more}."
    )
