"""The table, as a fold over the confirmed results."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fleet.campaigns.season.glicko import Rating, rate

POINTS = {1.0: 3, 0.5: 1, 0.0: 0}
"""For a win, a draw and a loss. A bye is worth a win."""

ORDER = {
    "ladder": ("rating", "the surer rating", "who entered first"),
    "swiss": ("points", "opponents’ points", "rating", "who entered first"),
    "league": ("points", "points against those who are level", "rating", "who entered first"),
    "sector": ("influence", "systems held", "points", "rating"),
}
"""What decides a place in each format, in words. `_order` is the same in code, after a
sector's map has had its say."""


class Score(NamedTuple):
    """A confirmed result. With no `b`, it is a bye or a walkover, or with no winner a forfeit."""

    a: str
    b: str | None
    winner: str | None
    knockout: bool = False
    """After the cut, games are rated but earn no points."""


@dataclass
class Line:
    """One entry's line in the table."""

    entry: str
    rating: Rating = field(default_factory=Rating)
    byes: int = 0
    points: int = 0
    tiebreak: int = 0
    games: list[tuple[str, float]] = field(default_factory=list)
    """Each opponent, and the score against them."""
    knockouts: list[float] = field(default_factory=list)
    trail: list[tuple[int, int]] = field(default_factory=list)
    """The rating after each game, with that game's place among all the campaign's games."""

    def count(self, score: float) -> int:
        return sum(scored == score for _, scored in self.games) + self.knockouts.count(score)

    def play(
        self, number: int, opponent: str, theirs: Rating, score: float, knockout: bool = False
    ) -> None:
        self.rating = rate(self.rating, [(theirs, score)])
        self.trail.append((number, round(self.rating.value)))
        if knockout:
            self.knockouts.append(score)
        else:
            self.points += POINTS[score]
            self.games.append((opponent, score))


def table(
    form: str, entries: Sequence[str], scores: Sequence[Score], placings: Sequence[str] = ()
) -> list[Line]:
    """Every entry, best first. Entries are given in the order in which they entered.

    `placings` are those who made the cut, who head the table in that order.
    """
    lines = {entry: Line(entry) for entry in entries}
    number = 0
    for a, b, winner, knockout in scores:
        if b is None:
            if winner and not knockout:
                lines[a].byes += 1
                lines[a].points += POINTS[1]
            continue
        number += 1
        score = 0.5 if winner is None else float(winner == a)
        a_before, b_before = lines[a].rating, lines[b].rating
        lines[a].play(number, b, b_before, score, knockout)
        lines[b].play(number, a, a_before, 1 - score, knockout)
    for line in lines.values():
        line.tiebreak = _tiebreak(form, line, lines)
    made_the_cut = [lines.pop(entry) for entry in placings]
    return made_the_cut + sorted(lines.values(), key=lambda line: _order(form, line))


def _tiebreak(form: str, line: Line, lines: dict[str, Line]) -> int:
    if form == "swiss":
        return sum(lines[opponent].points for opponent, _ in line.games)
    if form == "league":
        level = (score for opponent, score in line.games if lines[opponent].points == line.points)
        return sum(POINTS[score] for score in level)
    return 0


def _order(form: str, line: Line) -> tuple[float, ...]:
    # Rounded, so that a platform's last float bit cannot part two equal records.
    rating, deviation = round(line.rating.value, 6), round(line.rating.deviation, 6)
    if form == "ladder":
        return -rating, deviation
    return -line.points, -line.tiebreak, -rating
