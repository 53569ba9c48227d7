"""Fields that a game declares. Forms, importers and schemas are all built from them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from battles.engine.core.errors import BadInput, did_you_mean, quoted

Value = int | bool | str | tuple[str, ...]


def slug(text: str) -> str:
    """The key that a name stands for: “Fuel Hog” and “fuel-hog” both give `fuel_hog`."""
    return re.sub(r"[\W_]+", "_", text.casefold().replace("'", "").replace("’", "")).strip("_")


@dataclass(frozen=True)
class Option:
    key: str
    name: str


def find_option(word: object, options: Iterable[Option], what: str) -> str:
    """The key of the option that `word` names, by key or by name, in any letter case."""
    options = tuple(options)
    if not isinstance(word, str):
        raise BadInput(f"expected the name of a {what}, not {quoted(word)}.")
    if any(word == option.key for option in options):
        return word
    wanted = slug(word)
    for option in options:
        if wanted in (slug(option.key), slug(option.name)):
            return option.key
    hint = did_you_mean(word, (option.name for option in options))
    if not hint and 0 < len(options) <= 10:
        hint = f" Choose from: {', '.join(option.key for option in options)}."
    raise BadInput(f"{quoted(word)} is not a known {what}.{hint}")


def find_options(words: object, options: Iterable[Option], what: str) -> tuple[str, ...]:
    """Find the keys that a list names, and give them in their declared order."""
    options = tuple(options)
    if not isinstance(words, list | tuple):
        raise BadInput(f"expected a list, not {quoted(words)}.")
    keys: set[str] = set()
    for word in words:
        key = find_option(word, options, what)
        if key in keys:
            raise BadInput(f"{quoted(word)} is listed twice.")
        keys.add(key)
    return tuple(option.key for option in options if option.key in keys)


@dataclass(frozen=True, kw_only=True)
class Field:
    """One value on a design, a weapon, a crew member or a scenario.

    `default` is what a new form starts with. A file may leave out a field that is not
    `required`, and gets the default too.
    """

    key: str
    label: str
    kind: Literal["number", "flag", "choice", "choices"]
    default: Value
    low: int = 0
    high: int = 0
    options: tuple[Option, ...] = ()
    required: bool = False
    help: str = ""
    unit: str = ""
    aliases: tuple[str, ...] = ()
    """Other headings for this field in a sheet, such as `spd`."""
    only_when: tuple[str, tuple[str, ...]] | None = None
    """Forms show this field only when the named choice field has one of these values."""
    better: Literal["higher", "lower", "neither"] = "neither"
    """Which way is an improvement. An improvement must never lower a price."""

    def clean(self, value: object) -> Value:
        match self.kind:
            case "number":
                return whole_number(value, self.low, self.high)
            case "flag":
                if not isinstance(value, bool):
                    raise BadInput(f"expected true or false, not {quoted(value)}.")
                return value
            case "choice":
                return find_option(value, self.options, self.label.lower())
            case "choices":
                keys = find_options(value, self.options, f"value for {self.label.lower()}")
                if len(keys) < self.low:
                    raise BadInput(f"choose at least {self.low}.")
                return keys

    def applies(self, siblings: Mapping[str, Value]) -> bool:
        return self.only_when is None or siblings.get(self.only_when[0]) in self.only_when[1]


def whole_number(value: object, low: int, high: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, str) and value.strip().isdecimal():
        raise BadInput(f"write the number {quoted(value)} without quotation marks.")
    if isinstance(value, bool) or not isinstance(value, int):
        raise BadInput(f"expected a whole number, not {quoted(value)}.")
    if not low <= value <= high:
        raise BadInput(f"{quoted(value)} is outside {low} to {high}.")
    return value


def defaults(fields: Iterable[Field]) -> dict[str, Value]:
    return {field.key: field.default for field in fields}
