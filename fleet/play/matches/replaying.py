"""From a match's rows to where it stands."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from battles.engine.core.errors import BadInput, IllegalAnswer
from battles.engine.core.fleet import Side
from battles.engine.core.matches.progress import Answerer, Progress
from battles.engine.core.report import Report
from fleet.play.matches.models import Answer, Match
from fleet.play.matches.people import Person

Row = tuple[int, str, bool]
"""A stored answer: its number, its JSON, and whether a person gave it."""


class Unplayable(BadInput):
    """The rules refuse an answer that was stored."""


@dataclass(frozen=True)
class Position:
    match: Match
    progress: Progress
    stored: set[int]
    """The numbers of the answers that had rows when it was replayed."""
    by_hand: set[int]

    def side_for(self, person: Person, holding: str | None = None) -> Side | None:
        """The side that someone plays. In a hot seat that is whichever has to move, and the one
        `holding` the device while both have."""
        sides = self.match.sides_of(person)
        moving = [side for side in self.progress.waiting_on if side in sides]
        return next(iter([side for side in moving if side == holding] or moving or sides), None)

    def report(self) -> Report:
        players = self.match.sides.values()
        return self.progress.report(
            ["player" if p.is_person else p.commander or "player" for p in players]
        )


def rows_of(matches: Sequence[Match]) -> dict[str, list[Row]]:
    """Read the answers of all these matches, in one query."""
    rows: dict[str, list[Row]] = {match.pk: [] for match in matches}
    answers = Answer.objects.filter(match__in=matches)
    for pk, number, value, by_hand in answers.values_list("match", "number", "value", "by_hand"):
        rows[pk].append((number, value, by_hand))
    return rows


def replay(
    match: Match, answerer: Answerer = lambda number, question: None, rows: list[Row] | None = None
) -> Position:
    rows = rows_of([match])[match.pk] if rows is None else rows
    answers = {number: msgspec.json.decode(value) for number, value, _ in rows}
    try:
        progress = Progress(match.setup, match.seed, answers, answerer, one_player=match.hot_seat)
    except IllegalAnswer as error:
        raise Unplayable(
            "This battle will not replay. Resign it from the list of battles."
        ) from error
    for side in match.sides:
        if side == match.resigned:
            progress.resign(side)
    return Position(match, progress, set(answers), {number for number, _, hand in rows if hand})
