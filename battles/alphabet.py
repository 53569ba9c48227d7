"""Sorting and searching names without regard to letter case or accents, in any script.

SQLite's own comparison knows only A to Z, and PostgreSQL's depends on the host's locale. So a
query says `order_by("name__plain")` or `name__plain__contains=`, and Python sorts by `plain`.
"""

import re
import unicodedata

# The accents of Latin, Greek and Cyrillic, the vowel points of Hebrew and Arabic, and the
# invisible marks of direction. Python and PostgreSQL both read this pattern.
MARKS = re.compile(
    r"[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670"
    r"\u200e\u200f\u202a-\u202e\u2066-\u2069]"
)
# Unicode cannot take these letters apart, so each is paired with what a reader would type for it.
LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ς": "σ"}
LETTERS |= {"ð": "d", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "ø": "o"}
_SPELLING = str.maketrans(LETTERS)


def plain(name: object) -> str:
    """Return a name, or the name of a thing, in small letters with no accents."""
    if (text := str(name)).isascii():
        return text.lower()
    return MARKS.sub("", unicodedata.normalize("NFKD", text).lower()).translate(_SPELLING)
