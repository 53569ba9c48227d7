"""A question is a decision as a person meets it: in words, with answers that are JSON."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from battles.engine.core.decisions import Choice, Commander, Decision
from battles.engine.core.declarations import Scenario
from battles.engine.core.errors import IllegalAnswer, quoted
from battles.engine.core.events import Event
from battles.engine.core.fields import Value
from battles.engine.core.fleet import Side
from battles.engine.core.matches.prompts import (
    Control,
    Json,
    Lesson,
    Offer,
    Preset,
    Preview,
    Prompt,
)
from battles.engine.core.matches.standing import Standing
from battles.engine.core.sheet import DeckCard

Asked = TypeVar("Asked", bound=Decision[Any])
Listed = TypeVar("Listed", bound=Choice[Any])
Shape = TypeVar("Shape")

PASS = "pass"
"""An answer of None is written as this word."""
OPENING = "opening"
"""The topic of the lesson that comes before any other."""


def shaped(data: Json, shape: type[Shape], what: str) -> Shape:
    """Convert someone's JSON to this type, or refuse it and say what was expected."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise IllegalAnswer(f"{quoted(data)} is not {what}. {error}.") from None


def same(one: Json, other: Json) -> bool:
    """Compare two values as JSON does, in which true is not 1."""
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


class Question(ABC, Generic[Asked]):
    """A decision as it is put to a person.

    It sees only its decision, so nothing that it says can give away a secret.
    """

    kind: ClassVar[str]
    rule: ClassVar[str]
    control: ClassVar[Control] = "pick"
    confirm: ClassVar[str] = ""
    """The label of the button that sends a number, ticks or a path."""
    secret: ClassVar[bool] = False
    """Whether being asked it, or its answer, tells the other side something hidden."""
    sealed: ClassVar[bool] = False
    """Whether it is one of a run that both sides answer at once, to be revealed together."""

    def __init__(self, decision: Asked, names: Mapping[str, str]) -> None:
        self.decision, self.names = decision, names

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def read(self, data: Json) -> Any:
        """Turn JSON into the answer that it stands for, which need not be legal."""

    @abstractmethod
    def offer(self, answer: Any) -> Offer:
        """Put a legal answer into words."""

    def write(self, answer: Any) -> Json:
        """Turn an answer into JSON. Reports hold it, so it must stay readable for good."""
        return PASS if answer is None else answer

    @property
    def ship(self) -> str:
        """Give the id of the ship that the question is about, if there is one."""
        return ""

    @property
    def last_sealed(self) -> bool:
        """Whether answering this one reveals the whole run."""
        return True

    def notes(self) -> Iterable[str]:
        return ()

    def listed(self) -> Sequence[Any]:
        """List the answers that get a button each."""
        return ()

    def spread(self) -> Sequence[Any]:
        """List more legal answers for programs, where there are too many for buttons."""
        return ()

    def presets(self) -> Iterable[Preset]:
        return ()

    def first_draft(self) -> Json:
        """Give the draft that ticking or drawing starts from, if no listed answer starts it."""
        return None

    def preview(self, draft: Json) -> Preview:
        raise IllegalAnswer("This decision has nothing to preview.")

    def aim(self, draft: Json, point: complex) -> Json:
        """Find the legal draft that ends nearest to a point on the board."""
        return draft

    def fault(self, answer: object) -> str:
        """Why the rules forbid an answer, with names for the ships, or nothing if they allow it."""
        try:
            self.decision.check(answer)
        except IllegalAnswer as error:
            return re.sub(r"\b[ab]\d+\b", lambda id_: self.names.get(id_[0], id_[0]), str(error))
        return ""

    def accept(self, data: Json) -> Json:
        """Return a legal answer as it is stored, and refuse any other."""
        answer = self.read(data)
        if fault := self.fault(answer):
            raise IllegalAnswer(fault)
        return self.write(answer)

    def describe(self, number: int, with_spread: bool = False, previewed: bool = True) -> Prompt:
        answers = [*self.listed(), *(self.spread() if with_spread else ())]
        draft = self.first_draft()
        return Prompt(
            number=number,
            kind=self.kind,
            prompt=self.prompt(),
            rule=self.rule,
            ship=self.ship,
            notes=tuple(self.notes()),
            control=self.control,
            confirm=self.confirm,
            options=tuple(map(self.offer, answers)),
            presets=tuple(self.presets()),
            draft=draft,
            preview=self.preview(draft) if previewed and draft is not None else None,
        )


class Pick(Question[Listed]):
    """A question whose decision lists every answer."""

    def listed(self) -> Sequence[Any]:
        return tuple(dict.fromkeys(self.decision.options))

    def read(self, data: Json) -> Any:
        for answer in self.decision.options:
            if same(self.write(answer), data):
                return answer
        raise IllegalAnswer(f"{quoted(data)} is not one of the options. {self.prompt()}")


@dataclass(frozen=True)
class StandingOrder:
    """Has a player's answer given for them, so that a slow game need not wait for it."""

    key: str
    name: str
    applies: Callable[[Decision[Any]], bool]
    """The standard commander answers the decisions for which this is true."""
    usual: bool = False
    """Whether it stands from the start, because nobody would answer otherwise."""


class Controls:
    """All that a game adds to its rules so that people can play it. See docs/architecture.md."""

    questions: Mapping[type, type[Question[Any]]] = {}
    """Each class of decision is asked by the class of question that it maps to."""
    options: Mapping[str, Value] = {}
    """A match has these scenario options, unless it asks for others."""
    standing_orders: tuple[StandingOrder, ...] = ()
    lessons: Mapping[str, Lesson] = {}
    """A lesson is keyed by the kind of question or event that brings it up, or by `OPENING`."""

    def conceal(self, event: Event, side: Side | None) -> Event:
        """Strip from an event what this side, or a spectator, may not know until the end."""
        return event

    def hand(self, events: Sequence[Event], side: Side) -> Sequence[DeckCard]:
        """Work out which cards a side holds, from the events that it has seen."""
        return ()

    def standing(
        self, scenario: Scenario, options: Mapping[str, Value], question: Question[Any]
    ) -> Standing:
        """Say how the match stands, from the table that the latest question's decision holds.

        The question may be either side's, so nothing else of it may be shown.
        """
        return Standing(ending=scenario.text)

    def reason(self, commander: Commander, question: Question[Any], answer: Any) -> str:
        """Say in a sentence why the standard commander has just given this answer."""
        return question.offer(answer).detail

    def score(self, scenario: Scenario, decision: Any) -> dict[str, object]:
        """Give the game's own fields for an `end` event, if play stopped at this decision."""
        return {}
