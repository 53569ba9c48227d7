"""Where a match has got to. Nothing is kept but its answers: all else is replayed from them."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput, IllegalAnswer
from battles.engine.core.events import Event, Log, Outcome
from battles.engine.core.fleet import OPPONENT, Side
from battles.engine.core.matches.prompts import Json
from battles.engine.core.matches.questions import PASS, Question
from battles.engine.core.matches.standing import Standing
from battles.engine.core.missions.results import mission_standing, scores_in
from battles.engine.core.play import Battle, write_report
from battles.engine.core.report import ANSWERS_VERSION, Report
from battles.engine.core.ruleset import Setup
from battles.engine.core.sheet import DeckCard
from battles.engine.core.story import told_apart

Answerer = Callable[[int, Question[Any]], Json]
"""Given a question and its number, returns an answer, or None to leave it open."""


class CountedDice(Dice):
    __slots__ = ("rolls",)

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.rolls, draw = 0, self.fraction

        def fraction() -> float:
            self.rolls += 1
            return draw()

        self.fraction = fraction


@dataclass(frozen=True, slots=True)
class Answered:
    number: int
    side: Side
    question: Question[Any]
    answer: Json
    rolls: int
    """The dice had been used this many times when the question was asked."""
    events: int
    """The log held this many events when the question was asked."""


@dataclass(frozen=True)
class Sight:
    """All that one side, or a spectator, may know."""

    events: list[Event]
    questions: dict[int, Question[Any]]
    """The side can answer these questions, which are keyed by number."""
    hand: Sequence[DeckCard]


class Progress:
    """Replays the answers, and goes on for as long as `answerer` has more.

    Side a's questions have the odd numbers and side b's the even, so that a number never shows
    that the other side was asked something in secret. With `one_player`, they simply count up.
    """

    def __init__(
        self,
        setup: Setup,
        seed: int,
        answers: Mapping[int, Json],
        answerer: Answerer = lambda number, question: None,
        one_player: bool = False,
    ) -> None:
        self.setup, self.controls = setup, setup.rules.controls
        self.answered: list[Answered] = []
        self.resigned: Side | None = None
        self._seed, self._dice = seed, CountedDice(seed)
        self._battle = Battle(setup, self._dice)
        self._open: dict[int, Question[Any]] = {}
        self._unrevealed: list[Answered] = []
        self._play(answers, answerer, one_player)

    def _play(self, answers: Mapping[int, Json], answerer: Answerer, one_player: bool) -> None:
        ships = [(each.id, each.side, each.ship.crew["pilot"].name) for each in self.setup.entrants]
        names, asked = told_apart(ships), Counter[Side]()
        while (decision := self._battle.pending) is not None:
            side = decision.side
            asked[side] += 1
            odd_or_even = 2 * asked[side] - (1 if side == "a" else 0)
            number = asked.total() if one_player else odd_or_even
            question = self.controls.questions[type(decision)](decision, names)
            self._latest = question
            if (answer := answers.get(number)) is None:
                answer = answerer(number, question)
            if not self._take(number, question, answer):
                return

    def _take(self, number: int, question: Question[Any], answer: Json) -> bool:
        """Note an answer, or the lack of one. Returns whether play goes on."""
        decision, events = question.decision, len(self._battle.log.events)
        if answer is None:
            self._open[number] = question
        else:
            step = Answered(number, decision.side, question, answer, self._dice.rolls, events)
            self.answered.append(step)
            if question.sealed:
                self._unrevealed.append(step)
        if question.last_sealed:
            if self._open:
                return False
            self._unrevealed.clear()
        # The rules ask for sealed answers one by one. A dummy answer, never revealed, lets
        # the rest of the run be asked while this one is still open.
        given = decision.any_answer(Dice(0)) if answer is None else question.read(answer)
        self._battle.answer(given)
        return True

    @property
    def over(self) -> bool:
        return not self._open

    @property
    def waiting_on(self) -> list[Side]:
        """List the sides with something to answer, in the order in which they were asked."""
        return list(dict.fromkeys(question.decision.side for question in self._open.values()))

    @property
    def round(self) -> int:
        """Give the round that is being played, even before anything has happened in it."""
        return self._battle.log.round

    def standing(self) -> Standing:
        standing = self.controls.standing(self.setup.scenario, self.setup.options, self._latest)
        if mission := self.setup.mission:
            return mission_standing(self._battle.log.events, mission.rounds, standing)
        return standing

    def seen_by(self, side: Side | None) -> Sight:
        """Show what a side may know of the match, or a spectator if the side is None."""
        if self.over:
            return Sight(self._battle.log.events, {}, ())
        events = [self.controls.conceal(event, side) for event in self._battle.log.events]
        questions = {n: asked for n, asked in self._open.items() if asked.decision.side == side}
        return Sight(events, questions, self.controls.hand(events, side) if side else ())

    def can_take_back(self, side: Side, by_hand: Collection[int]) -> list[int]:
        """The answers that go if a side takes back its last move, that move first.

        There are none once a die is rolled, a secret shown, or another person has moved.
        `by_hand` has the numbers that people answered themselves.
        """
        if sealed := [s.number for s in self._unrevealed if s.side == side and s.number in by_hand]:
            return sealed
        if self.over or any(q.secret and q.decision.side != side for q in self._open.values()):
            return []
        undone: list[int] = []
        for step in reversed(self.answered):
            # A pass shows nothing, and to stop at one would betray that it had been asked.
            shown = step.question.secret and step.answer != PASS
            if shown or step.rolls != self._dice.rolls:
                break
            undone.insert(0, step.number)
            if step.number in by_hand:
                return undone if step.side == side else []
        return []

    def resign(self, side: Side) -> None:
        if self.setup.mission:
            score: dict[str, object] = {"scores": scores_in(self._battle.log.events)}
        else:
            score = self.controls.score(self.setup.scenario, self._battle.pending)
        reason = "The other side resigned."
        self._battle.log.end(
            OPPONENT[side], self.setup.scenario.rule, reason, resigned=side, **score
        )
        del self.answered[len(self.answered) - len(self._unrevealed) :]
        self.resigned, self._open, self._unrevealed = side, {}, []

    def report(self, commanders: Sequence[str]) -> Report:
        """Write the report of a finished match.

        It holds the answers, so it can be verified with no commander.
        """
        log = self._battle.log
        report = write_report(self.setup, self._seed, commanders, log, log.outcome)
        return replace(
            report,
            version=max(report.version, ANSWERS_VERSION),
            answers=[step.answer for step in self.answered],
            resigned=self.resigned or UNSET,
        )


def report_so_far(setup: Setup, sight: Sight) -> Report:
    """Enough of a report for a narrator to tell what has been seen. It has no seed."""
    log = Log()
    log.events = sight.events
    rounds = sight.events[-1]["round"] if sight.events else 0
    return write_report(setup, 0, ("", ""), log, Outcome(None, rounds))


def replay_answers(setup: Setup, report: Report) -> Report:
    """Replay the answers in a report, and write the report that they really give."""
    answers = list(reversed(report.answers or ()))
    try:
        progress = Progress(setup, report.seed, {}, lambda *_: answers.pop() if answers else None)
    except IllegalAnswer as error:
        place = len(report.answers or ()) - len(answers)
        raise BadInput(f"answer {place} is illegal. {error}", field="answers") from None
    if report.resigned and not progress.over:
        progress.resign(report.resigned)
    if answers or not progress.over:
        raise BadInput("they do not end where the battle does.", field="answers")
    return progress.report(report.commanders)
