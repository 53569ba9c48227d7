"""The standings, as a fold over the confirmed results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fleet.campaigns.season.glicko import Rating, rate

POINTS = {1.0: 3, 0.5: 1, 0.0: 0}
"""For a win, a draw and a loss. A bye is worth a win."""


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

    @property
    def rounded_rating(self) -> float:
        """It is rounded so that a platform's last float bit cannot part two equal records."""
        return round(self.rating.value, 6)

    @property
    def uncertainty(self) -> float:
        return round(self.rating.deviation, 6)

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


def fold(entries: Sequence[str], scores: Sequence[Score]) -> dict[str, Line]:
    """Every entry's line, in the order given. Its campaign's format then ranks them."""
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
    return lines


def by_points(lines: Iterable[Line]) -> list[Line]:
    """Best first: by points, then the tie-break, then rating."""
    return sorted(lines, key=lambda line: (-line.points, -line.tiebreak, -line.rounded_rating))
