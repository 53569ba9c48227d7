"""Rules ask, commanders answer.

A game is a generator. It yields a decision, receives an answer that has been checked, and goes
on. Everything that a commander may know is reachable from the decision; the dice, the order of a
deck and the other side's secrets must not be.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from typing import Any, Generic, Protocol, TypeVar

from battles.engine.core.dice import Dice
from battles.engine.core.errors import IllegalAnswer, quoted
from battles.engine.core.fleet import Side

Answer = TypeVar("Answer")
Result = TypeVar("Result")


class Decision(ABC, Generic[Answer]):
    __slots__ = ()

    side: Side

    @abstractmethod
    def check(self, answer: object) -> None:
        """Raise `IllegalAnswer`, naming the cause, unless the rules allow this answer."""

    @abstractmethod
    def any_answer(self, dice: Dice) -> Answer:
        """Choose a legal answer at random."""


class Choice(Decision[Answer]):
    """A decision with a short list of answers."""

    __slots__ = ()

    options: Sequence[Answer]

    def check(self, answer: object) -> None:
        if answer not in self.options:
            raise IllegalAnswer(f"{quoted(answer)} is not an option of {type(self).__name__}.")

    def any_answer(self, dice: Dice) -> Answer:
        return dice.pick(self.options)


Asking = Generator[Decision[Any], Any, Result]
"""A stretch of play that may stop to ask, and ends with a result."""


class Commander(Protocol):
    def answer(self, decision: Decision[Any]) -> object: ...


class RandomCommander:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def answer(self, decision: Decision[Any]) -> object:
        return decision.any_answer(self.dice)
