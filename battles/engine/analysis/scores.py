"""Counts of battles, and how far to trust them."""

from math import log, sqrt

from msgspec import Struct

Z95 = 1.959963984540054
FIRST_SLOPE = 4.0


def wilson(hits: int, trials: int, z: float = Z95) -> tuple[float, float]:
    """Wilson's interval of a share. Unlike the normal one, it holds near 0 and near 1."""
    if not trials:
        return 0.0, 1.0
    centre = (hits + z * z / 2) / (trials + z * z)
    reach = z * sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z)
    return (centre - reach if hits else 0.0), (centre + reach if hits < trials else 1.0)


class Score(Struct, frozen=True):
    """One fleet's results."""

    wins: int = 0
    losses: int = 0
    draws: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.wins + other.wins, self.losses + other.losses, self.draws + other.draws)

    @property
    def decided(self) -> int:
        return self.wins + self.losses

    @property
    def battles(self) -> int:
        return self.decided + self.draws

    @property
    def share(self) -> float:
        """Wins as a share of the decided battles; even, if none was decided."""
        return self.wins / self.decided if self.decided else 0.5

    @property
    def log_odds(self) -> float:
        """Half a win and half a loss are added, so that a clean sweep is finite."""
        return log((self.wins + 0.5) / (self.losses + 0.5))

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.decided)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.share:.1%} ({low:.1%} to {high:.1%}) of {self.decided} decided battles"
