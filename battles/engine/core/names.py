"""A faction's patterns for names, such as `{Red|Gold} {1-12}`.

Each pair of braces holds choices or a range of numbers. All other text stands for itself.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import gcd, prod
from zlib import crc32

from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fleet import MAX_NAME
from battles.engine.core.nodes import clean_text

MAX_PATTERNS = 40
MAX_PATTERN = 300
LONGEST_NAME = MAX_NAME - 10
"""This leaves room for the number that a name gets once it has been taken."""
NAMES_OF_A_PATTERN = 1000
"""A pattern that could make more names than this offers only so many of them."""


def _choices(braced: str) -> Sequence[str]:
    if not (span := re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", braced)):
        return braced.split("|")
    low, high = sorted(map(int, span.groups()))
    width = len(span[1]) if span[1].startswith("0") else 1
    return [str(number).zfill(width) for number in range(low, high + 1)]


def _slots(pattern: str) -> list[Sequence[str]]:
    """Split a pattern into its parts, each with the words that may stand there."""
    parts = re.split(r"\{([^{}]*)\}", pattern)
    return [_choices(part) if place % 2 else [part] for place, part in enumerate(parts)]


def _clean_pattern(value: object) -> str:
    slots = _slots(pattern := clean_text(value, MAX_PATTERN))
    if any(re.search("[{}]", text) for (text,) in slots[::2]):
        raise BadInput(f"{quoted(pattern)} has a brace without its partner.")
    if sum(max(map(len, slot)) for slot in slots) > LONGEST_NAME:
        raise BadInput(f"{quoted(pattern)} can make a name of over {LONGEST_NAME} characters.")
    if not any(all(word.strip() for word in slot) for slot in slots):
        raise BadInput(f"{quoted(pattern)} can make a blank name.")
    return pattern


def clean_patterns(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or len(value) > MAX_PATTERNS:
        raise BadInput(f"expected a list of at most {MAX_PATTERNS} patterns, not {quoted(value)}.")
    return tuple(map(_clean_pattern, value))


def _names_of(pattern: str, start: int) -> Iterator[str]:
    """Walk through a pattern's names in long strides, so that neighbours differ in every part."""
    slots = _slots(pattern)
    total = prod(map(len, slots))
    stride = next(n for n in count(total * 5 // 8 + 1) if gcd(n, total) == 1)
    for step in range(min(total, NAMES_OF_A_PATTERN)):
        number, words = (start + step * stride) % total, []
        for slot in slots:
            number, place = divmod(number, len(slot))
            words.append(slot[place])
        yield " ".join("".join(words).split())


def _in_turn(patterns: Sequence[str], start: int) -> Iterator[str]:
    """Take one name from each pattern in turn, until all are spent."""
    first = start % len(patterns)
    waiting = [_names_of(pattern, start) for pattern in (*patterns[first:], *patterns[:first])]
    while waiting:
        if name := next(names := waiting.pop(0), None):
            yield name
            waiting.append(names)


def free_names(patterns: Sequence[str], seed: str, taken: Iterable[str] = ()) -> Iterator[str]:
    """Yield names that are not taken, in an order that the seed fixes. Then they get numbers.

    A plain name is a pattern too, so a game's own callsigns serve where a faction has none.
    """
    used = {name.casefold() for name in taken}
    for number in count(1):
        for stem in _in_turn(patterns, crc32(seed.encode())):
            name = f"{stem} {number}" if number > 1 else stem
            if name.casefold() not in used:
                used.add(name.casefold())
                yield name
