"""The cards' one typeface, and what becomes of characters that it lacks."""

import unicodedata
from collections.abc import Iterable
from functools import cache

import fontpkg  # type: ignore[import-untyped]
import typst
from fontTools.ttLib import TTFont

FAMILY = "Fira Sans Condensed"
STAND_IN = "?"
LOOKALIKES = {"″": '"', "′": "'"}
MOST_NAMED = 12


@cache
def fonts() -> typst.Fonts:
    """Only this family, so that a card is the same on every machine."""
    return typst.Fonts(
        include_system_fonts=False,
        include_embedded_fonts=False,
        font_paths=[fontpkg.path(FAMILY).parent],
    )


@cache
def _repertoire() -> frozenset[str]:
    with TTFont(fontpkg.path(FAMILY), lazy=True) as font:
        return frozenset(map(chr, font.getBestCmap()))


def _glyph(char: str) -> str | None:
    if char.isspace():
        return " "
    if unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f":
        return ""  # Joiners, direction marks and variation selectors have no shape to lose.
    return char if char in _repertoire() else LOOKALIKES.get(char)


def printable(data: object, missing: set[str]) -> object:
    """JSON data with all its text fit to print. Adds whatever had to be replaced to `missing`."""
    match data:
        case str() if not (data.isascii() and data.isprintable()):
            glyphs = [(char, _glyph(char)) for char in unicodedata.normalize("NFC", data)]
            missing.update(char for char, glyph in glyphs if glyph is None)
            return "".join(STAND_IN if glyph is None else glyph for _, glyph in glyphs)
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
        f"Some characters cannot be printed, and appear as {STAND_IN} instead: "
        f"{', '.join(names[:MOST_NAMED])}{more}."
    )
