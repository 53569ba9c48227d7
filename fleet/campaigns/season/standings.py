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
}
"""What decides a place in each format, in words. `_order` is the same in code."""


class Score(NamedTuple):
    """A confirmed result. With no `b`, it is a bye or a walkover for `a`."""

    a: str
    b: str | None
    winner: str | None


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
    trail: list[tuple[int, int]] = field(default_factory=list)
    """The rating after each game, with that game's place among all the campaign's games."""

    def count(self, score: float) -> int:
        return sum(scored == score for _, scored in self.games)

    def play(self, number: int, opponent: str, theirs: Rating, score: float) -> None:
        self.rating = rate(self.rating, [(theirs, score)])
        self.points += POINTS[score]
        self.games.append((opponent, score))
        self.trail.append((number, round(self.rating.value)))


def table(form: str, entries: Sequence[str], scores: Sequence[Score]) -> list[Line]:
    """Every entry, best first. Entries are given in the order in which they entered."""
    lines = {entry: Line(entry) for entry in entries}
    number = 0
    for a, b, winner in scores:
        if b is None:
            lines[a].byes += 1
            lines[a].points += POINTS[1]
            continue
        number += 1
        score = 0.5 if winner is None else float(winner == a)
        a_before, b_before = lines[a].rating, lines[b].rating
        lines[a].play(number, b, b_before, score)
        lines[b].play(number, a, a_before, 1 - score)
    for line in lines.values():
        line.tiebreak = _tiebreak(form, line, lines)
    return sorted(lines.values(), key=lambda line: _order(form, line))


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
