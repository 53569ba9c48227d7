"""Usernames that read alike are one name, so that no one can pass for another player."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache


def folded(name: str) -> str:
    """Remove letter case, in any script. SQLite's own comparison knows only A to Z."""
    return unicodedata.normalize("NFKC", name).casefold()


@lru_cache(maxsize=4096)
def _plain_letter(char: str) -> str:
    """Return the ASCII that a character passes for, as a Cyrillic “а” does for “a”."""
    if char.isascii():
        return char
    from confusable_homoglyphs.confusables import confusables_data  # It is slow to load.

    return next((str(g["c"]) for g in confusables_data.get(char, ()) if g["c"].isascii()), char)


def _plain(name: str) -> str:
    return "".join(map(_plain_letter, unicodedata.normalize("NFKD", name)))


def readings(name: str) -> set[str]:
    """A letter may pass for another in only one of its cases, so there can be two."""
    return {name.lower()} if name.isascii() else {_plain(folded(name)), _plain(name).casefold()}


def lookalike(name: str, taken: Iterable[str]) -> str | None:
    own = readings(name)
    return next((other for other in taken if own & readings(other)), None)
