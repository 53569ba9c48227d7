"""The two ways in which the engine says no."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class BadInput(ValueError):
    """A file, fleet or request that cannot be used. Each problem names its field and cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


@contextmanager
def naming(field: str) -> Iterator[None]:
    """Puts a field's name before any refusal of its value."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{field}: {error}") from None


class IllegalAnswer(ValueError):
    """A commander answered a decision with something that the rules forbid."""


def quoted(value: object, most: int = 40) -> str:
    """Show someone's input inside a message, cut short and safe to print."""
    text = value if isinstance(value, str) else f"{value!r}"
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:most])
    return f"“{shown}{'…' if len(text) > most else ''}”"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint to append to a message, or nothing when no known word is close."""
    by_lower = {name.lower(): name for name in known}
    close = get_close_matches(word.lower()[:60], by_lower, n=1)
    return f" Did you mean “{by_lower[close[0]]}”?" if close else ""
