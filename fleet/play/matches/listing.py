"""A match as one line of someone's list."""

from collections.abc import Iterable
from dataclasses import dataclass

from battles.engine.core.fleet import OPPONENT
from fleet.play.matches.models import Match
from fleet.play.matches.people import Person


@dataclass(frozen=True)
class Row:
    match: Match
    against: str
    state: str
    yours: bool
    """Whether it is waiting for this person."""


def listed(matches: Iterable[Match], person: Person) -> list[Row]:
    return [_row(match, person) for match in matches]


def _row(match: Match, person: Person) -> Row:
    sides = match.sides_of(person)
    other, yours = match.sides[OPPONENT[sides[0]]], any(side in match.turn for side in sides)
    if match.hot_seat:
        against = "on one device"
    else:
        against = f"with {other}" if other.ready or other.is_person else "by invitation"
    if match.is_finished:
        state = match.verdict
    elif match.is_waiting:
        state = "Asks you to play" if yours else "Not yet accepted"
    else:
        state = "Your turn" if yours else "Their turn"
    return Row(match, against, state, yours)
