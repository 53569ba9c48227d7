"""Seeded dice, built on `Random.random()` alone: the one sequence that Python keeps stable."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from types import MethodType
from typing import TypeVar

T = TypeVar("T")

MAX_SEED = 2**53 - 1
"""The largest seed that survives a trip through any JSON reader."""


class Dice:
    """One stream of chance. Streams of the same seed are independent of each other."""

    __slots__ = ("fraction",)

    def __init__(self, seed: int, stream: int = 0) -> None:
        generator = Random(seed + (stream << 64))
        # `deepcopy` would share the generator of the built-in method `generator.random`.
        self.fraction: Callable[[], float] = MethodType(Random.random, generator)

    def d6(self) -> int:
        return int(self.fraction() * 6) + 1

    def roll(self, count: int) -> list[int]:
        return [self.d6() for _ in range(count)]

    def between(self, low: int, high: int) -> int:
        """Draw a whole number from low to high, both included."""
        return low + int(self.fraction() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        deck = list(items)
        for top in range(len(deck) - 1, 0, -1):
            other = self.between(0, top)
            deck[top], deck[other] = deck[other], deck[top]
        return deck


class OutOfDice(Exception):
    """A rule rolled more dice than its script holds."""


class ScriptedDice(Dice):
    """Dice whose d6 show the given faces in order. Shuffles and picks stay seeded."""

    __slots__ = ("faces",)

    def __init__(self, faces: Iterable[int] = ()) -> None:
        super().__init__(0)
        self.faces = list(faces)

    def d6(self) -> int:
        if not self.faces:
            raise OutOfDice
        return self.faces.pop(0)
