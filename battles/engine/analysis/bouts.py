"""The unit of work behind every price: a few battles between two fleets, with sides swapped."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol, TypeVar

from battles.engine.analysis.scores import Score
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import SIDES, Fleet
from battles.engine.core.play import prepare, run
from battles.engine.core.ruleset import RuleSet

Job = TypeVar("Job")
Result = TypeVar("Result")


class Mapper(Protocol):
    """Like `map`: results come in the order of their jobs, wherever the work is done."""

    def __call__(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], /
    ) -> Iterable[Result]: ...


class Stream(IntEnum):
    """Each study draws from dice of its own, so that none is tested on what another saw."""

    FIT = 1
    FAIRNESS = 2
    WORTH = 3
    SEARCH = 4
    RETEST = 5
    CHECK = 6
    FILL = 7
    OWN_RATES = 12
    OWN_ERROR = 13

    def dice(self, seed: int, item: int = -1) -> Dice:
        """The dice of one numbered item, which are the same however many items are drawn."""
        return Dice(seed, (self << 40) + item + 1)


@dataclass(frozen=True)
class Bout:
    rules: RuleSet
    fleet: Fleet
    rival: Fleet
    scenario: str
    seed: int
    battles: int = 2


def draw_seed(dice: Dice) -> int:
    return dice.between(0, 2**40)


def even_scenario(rules: RuleSet, turn: int) -> str:
    """The scenarios that give both sides the same task, in turn."""
    keys = [
        scenario.key for scenario in rules.scenarios if scenario.mirrored and not scenario.mission
    ]
    return keys[turn % len(keys)]


def score_bout(bout: Bout) -> Score:
    """The fleet's results against its rival. It takes side a and side b by turns."""
    setups = (
        prepare(bout.rules, bout.fleet, bout.rival, bout.scenario),
        prepare(bout.rules, bout.rival, bout.fleet, bout.scenario),
    )
    wins = draws = 0
    for number in range(bout.battles):
        winner = run(setups[number % 2], bout.seed + number).outcome.winner
        wins += winner == SIDES[number % 2]
        draws += winner is None
    return Score(wins, bout.battles - wins - draws, draws)


def total_score(bouts: Iterable[Bout], mapper: Mapper = map) -> Score:
    return sum(mapper(score_bout, bouts), Score())
