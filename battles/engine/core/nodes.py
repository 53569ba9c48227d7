"""Reads plain JSON values, and gathers every fault under its path."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from battles.engine.core.errors import BadInput, Problem, did_you_mean, quoted
from battles.engine.core.fields import Field, Value
from battles.engine.core.fleet import MAX_NAME, OwnTrait

MAX_PROBLEMS = 20

T = TypeVar("T")
Json = dict[str, Any]

_WORDS = {
    "aces": "named pilots",
    "add_traits": "added traits",
    "add_weapons": "added weapons",
    "armoury": "armoury weapons",
    "drop_traits": "dropped traits",
    "drop_weapons": "dropped weapons",
    "when": "condition",
}
"""What people call the parts of a file whose keys are not plain words."""


def _in_words(key: str) -> str:
    return _WORDS.get(key, key.replace("_", " "))


def place_in_words(path: str) -> str:
    """Word a path for a page: `ships[0].design.name` is “Ship 1, design, name”."""
    steps = (
        f"{_in_words(key).removesuffix('s')} {int(index) + 1}" if index else _in_words(key)
        for key, index in re.findall(r"([^.\[\]]+)(?:\[([0-9]+)\])?", path)
    )
    return ", ".join(steps).capitalize()


def problem_at(path: str, cause: str) -> Problem:
    """Programs know a part of a file by its path, and people by its place in words."""
    return Problem(cause, path, place_in_words(path))


def clean_text(value: object, most: int = MAX_NAME, *, lines: bool = False) -> str:
    if not isinstance(value, str):
        raise BadInput(f"expected text, not {quoted(value)}.")
    text = value.strip().replace("\r\n", "\n")
    if len(text) > most:
        raise BadInput(f"{len(text)} characters is too long; the limit is {most}.")
    for char in text:
        unprintable = unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff"
        is_layout = lines and char in "\n\t"
        if unprintable and not is_layout:
            raise BadInput(f"the character U+{ord(char):04X} is not allowed.")
    return text


def clean_name(value: object) -> str:
    if not (name := clean_text(value)):
        raise BadInput("a name cannot be blank.")
    return name


def given(**fields: object) -> Json:
    return {key: value for key, value in fields.items() if value}


class Node:
    """One JSON object being read. Faults are gathered, each under its path."""

    def __init__(
        self, data: object, path: str, problems: list[Problem], defined: dict[str, OwnTrait]
    ) -> None:
        self.path, self.problems = path, problems
        self.defined = defined
        """These are the own traits that the file defines, by key."""
        self.sound = isinstance(data, Mapping)
        self.data: Mapping[str, object] = data if isinstance(data, Mapping) else {}
        # Points are never read from a file, but a file may carry them.
        self.known = {"points"}
        if not self.sound:
            cause = "is missing." if data is None else f"expected an object, not {quoted(data)}."
            problems.append(problem_at(path, cause) if path else Problem(f"The file: {cause}"))

    def _at(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key

    def fault(self, key: str, cause: str) -> None:
        self.problems.append(problem_at(self._at(key), cause))

    def read(self, key: str, clean: Callable[[object], T], default: T, required: bool = False) -> T:
        self.known.add(key)
        value = self.data.get(key)
        if value is None:
            if required and self.sound:
                self.fault(key, "is missing.")
            return default
        try:
            return clean(value)
        except BadInput as error:
            self.fault(key, str(error))
            return default

    def name(self) -> str:
        return self.read("name", clean_name, "", required=True)

    def values(self, fields: Iterable[Field]) -> dict[str, Value]:
        return {f.key: self.read(f.key, f.clean, f.default, f.required) for f in fields}

    def has(self, key: str) -> bool:
        self.known.add(key)
        return self.data.get(key) is not None

    def child(self, key: str, build: Callable[["Node"], T]) -> T:
        self.known.add(key)
        problems = self.problems if self.sound else []
        return Node(self.data.get(key), self._at(key), problems, self.defined).build(build)

    def children(self, key: str, most: int, build: Callable[["Node"], T]) -> tuple[T, ...]:
        def clean(items: object) -> Sequence[object]:
            if not isinstance(items, list | tuple):
                raise BadInput(f"expected a list, not {quoted(items)}.")
            return items

        items: Sequence[object] = self.read(key, clean, [])
        if len(items) > most:
            # Reading stops here, or whatever refers to these items would seem faulty too.
            cause = f"{len(items)} {_in_words(key)} are too many; the limit is {most}."
            raise BadInput(Problem(cause, self._at(key), place_in_words(self.path)))
        return tuple(
            Node(item, f"{self._at(key)}[{index}]", self.problems, self.defined).build(build)
            for index, item in enumerate(items)
        )

    def build(self, build: Callable[["Node"], T]) -> T:
        built = build(self)
        for key in self.data:
            if key not in self.known and len(self.problems) <= MAX_PROBLEMS:
                hint = did_you_mean(key, self.known)
                cause = f"{'unknown' if self.path else 'Unknown'} field {quoted(key)}.{hint}"
                self.problems.append(problem_at(self.path, cause))
        return built


def read_object(data: object, build: Callable[[Node], T], path: str = "") -> T:
    problems: list[Problem] = []
    built = Node(data, path, problems, {}).build(build)
    if len(problems) > MAX_PROBLEMS:
        raise BadInput(*problems[:MAX_PROBLEMS], "There are more problems after these.")
    if problems:
        raise BadInput(*problems)
    return built
