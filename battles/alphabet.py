"""Sorting and searching names without regard to letter case or accents, in any script.

SQLite's own comparison knows only A to Z, and PostgreSQL's depends on the host's locale. So a
query says `order_by("name__plain")` or `name__plain__contains=`, and Python sorts by `plain`.
"""

import re
import unicodedata
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Transform

# The accents of Latin, Greek and Cyrillic, the vowel points of Hebrew and Arabic, and the
# invisible marks of direction. Python and PostgreSQL both read this pattern.
_MARKS = re.compile(
    r"[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670"
    r"\u200e\u200f\u202a-\u202e\u2066-\u2069]"
)
# Unicode cannot take these letters apart, so each is paired with what a reader would type for it.
_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ς": "σ"}
_LETTERS |= {"ð": "d", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "ø": "o"}
_SPELLING = str.maketrans(_LETTERS)


def plain(name: object) -> str:
    """Return a name, or the name of a thing, in small letters with no accents."""
    if (text := str(name)).isascii():
        return text.lower()
    return _MARKS.sub("", unicodedata.normalize("NFKD", text).lower()).translate(_SPELLING)


class Plain(Transform):
    """`plain` in a query. It also applies to the words with which the column is compared."""

    lookup_name = "plain"
    function = "plain"
    bilateral = True

    def as_postgresql(self, compiler: Any, connection: BaseDatabaseWrapper) -> Any:
        name, params = compiler.compile(self.lhs)
        # ICU knows the small letters of every script, whatever the locale of the database.
        sql = f'lower(normalize({name}, NFKD) COLLATE "und-x-icu") COLLATE "C"'
        sql = f"regexp_replace({sql}, '{_MARKS.pattern}', '', 'g')"
        for letter, spelling in _LETTERS.items():
            sql = f"replace({sql}, '{letter}', '{spelling}')"
        return sql, params


def teach_sqlite(connection: BaseDatabaseWrapper, **signal: object) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            Plain.function, 1, lambda text: text and plain(text), deterministic=True
        )
