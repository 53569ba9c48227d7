"""The two ways in which the engine says no."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True)
class Problem:
    """One cause of a refusal. `str` gives it as programs see it, after the key of its field."""

    cause: str
    field: str = ""
    label: str = ""
    """People call the field this. It is given where the cause makes no sense without it."""

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}" if self.field else self.cause

    @property
    def beside_field(self) -> str:
        """Word the problem for a page that shows it beside its field."""
        return self.cause[:1].upper() + self.cause[1:] if self.field else self.cause

    @property
    def sentence(self) -> str:
        """Word the problem for a page that shows it away from its field."""
        return f"{self.label}: {self.cause}" if self.label else self.beside_field


class BadInput(ValueError):
    """A file, fleet or request that cannot be used. `field` is for problems given as text.

    Commands and the API show `problems`. Pages show `sentences`, which hold no keys.
    """

    def __init__(self, *problems: str | Problem, field: str = "") -> None:
        self.details = tuple(p if isinstance(p, Problem) else Problem(p, field) for p in problems)
        self.problems = tuple(map(str, self.details))
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(problem.sentence for problem in self.details)

    @property
    def text(self) -> str:
        """Join the problems' sentences into one message."""
        return " ".join(self.sentences)


@contextmanager
def naming(field: str) -> Iterator[None]:
    """Attach this field's name to any refusal that is raised inside the block."""
    try:
        yield
    except BadInput as error:
        raise BadInput(Problem(str(error), field, field.replace("_", " ").capitalize())) from None


class IllegalAnswer(ValueError):
    """A commander answered a decision with something that the rules forbid."""


def quoted(value: object, most: int = 40) -> str:
    """Show someone's input inside a message, cut short and safe to print."""
    text = value if isinstance(value, str) else f"{value!r}"
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:most])
    return f"“{shown}{'…' if len(text) > most else ''}”"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Suggest a known word, to append to a message. If none is close, the hint is empty."""
    by_lower = {name.lower(): name for name in known}
    close = get_close_matches(word.lower()[:60], by_lower, n=1)
    return f" Did you mean “{by_lower[close[0]]}”?" if close else ""
