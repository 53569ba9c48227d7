"""GH5: the courses that a craft may fly.

A course is written as one letter a step: `F` flies a hex ahead, `L` and `R` turn one hex side,
`<` and `>` slip a hex forward to the left or right, and `U` ends a half loop.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from battles.engine.core.dice import Dice
from battles.engine.galactica.hexes import STEP

TURNS = {"L": 1, "R": -1, "U": 3}
MOVES = {"F": 0, "<": 1, ">": -1}

SPEED_BANDS = ("0–5", "6–10", "11–15", "16+")
TURN_NUMBERS = {
    1: (3, 4, 7, 9),
    2: (3, 4, 6, 8),
    3: (2, 3, 5, 7),
    4: (1, 3, 4, 6),
}
"""Turn numbers are looked up by agility, and then by speed band."""
TURBO_TURN = 2
"""G5: what turbo adds to a craft's turn numbers."""


def speed_band(speed: int) -> int:
    return (speed > 5) + (speed > 10) + (speed > 15)


class Helm(NamedTuple):
    """What a craft can do in this move."""

    speed: int
    turn: int
    overturns: int = 0
    slips: int = 0
    loop: bool = False


class Course(Struct, frozen=True):
    steps: str
    trail: tuple[int, ...]
    """The offset of each hex entered, from the start."""
    offset: int
    facing: int

    def exit(self, start: int, hexes: frozenset[int]) -> int | None:
        """The first hex beyond the map, if this course leaves it."""
        for offset in self.trail:
            if start + offset not in hexes:
                return start + offset
        return None

    def split(self, hexes: int) -> tuple[str, str]:
        """The steps as far as so many hexes, and the steps after that."""
        entered = [place for place, step in enumerate(self.steps, 1) if step in MOVES]
        cut = entered[hexes - 1]
        return self.steps[:cut], self.steps[cut:]


@lru_cache(maxsize=16384)
def trace(steps: str, facing: int) -> Course:
    offset, trail = 0, []
    for step in steps:
        if step in TURNS:
            facing = (facing + TURNS[step]) % 6
        else:
            offset += STEP[(facing + MOVES[step]) % 6]
            trail.append(offset)
    return Course(steps, tuple(trail), offset, facing)


@lru_cache(maxsize=16384)
def course_fault(steps: str, helm: Helm) -> str:
    """Why this course cannot be flown, or nothing if it can."""
    if not set(steps) <= {*TURNS, *MOVES}:
        return "A course is written with the letters F, L, R, <, > and U."
    if (hexes := sum(step in MOVES for step in steps)) != helm.speed:
        return f"The craft must fly exactly its speed of {helm.speed}, not {hexes} hexes."
    if steps.count("<") + steps.count(">") > helm.slips:
        return "The course slips more often than the plan allows."
    if "U" in steps:
        flown = helm.loop and steps == "F" * helm.speed + "U"
        return "" if flown else "A half loop must be planned, and ends a straight course."
    if _early_turns(steps, helm.turn) > helm.overturns:
        return f"The craft must fly {helm.turn} hexes before each turn."
    return ""


def _early_turns(steps: str, turn: int) -> int:
    """The turns that need an overturn. A craft at rest may pivot once."""
    early, flown, pivot = 0, 0, not any(step in MOVES for step in steps)
    for step in steps:
        if step in MOVES:
            flown += 1
        elif flown >= turn or pivot:
            flown, pivot = 0, False
        else:
            early += 1
    return early


def random_course(helm: Helm, dice: Dice) -> str:
    if helm.loop and dice.chance(0.5):
        return "F" * helm.speed + "U"
    steps, flown, slips = dice.pick(("", "L", "R")) * helm.overturns, 0, helm.slips
    for _ in range(helm.speed):
        slip = slips > 0 and dice.chance(0.3)
        steps += dice.pick("<>") if slip else "F"
        slips, flown = slips - slip, flown + 1
        if flown >= helm.turn and dice.chance(0.5):
            steps, flown = steps + dice.pick("LR"), 0
    return steps
