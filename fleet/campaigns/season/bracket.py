"""The knockout rounds after a cut, as a fold over who won each of their games."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Pairing = tuple[str, str | None]
"""Two entries, or one and None for a bye."""

UNDECIDED = "?"
Slot = str | None
"""An entry, `UNDECIDED` until an earlier game is settled, or None after a double forfeit."""

Winners = Mapping[tuple[int, str], str | None]
"""Who won each settled game, by its stage (from 0) and its higher seed."""


class Tie(NamedTuple):
    """Two slots as they are drawn, one above the other."""

    upper: Slot
    lower: Slot
    winner: Slot


def draw_order(size: int) -> list[int]:
    """Seeds from 0, top to bottom: first meets last, and the best two only in the final."""
    if size == 1:
        return [0]
    return [each for seed in draw_order(size // 2) for each in (seed, size - 1 - seed)]


class Bracket:
    def __init__(self, seeds: Sequence[str], winners: Winners) -> None:
        self.seeds, self._winners = seeds, winners
        self.stages: list[list[Tie]] = []
        slots: list[Slot] = [seeds[seed] for seed in draw_order(len(seeds))]
        while len(slots) > 1:
            ties = [self._tie(*slots[at : at + 2]) for at in range(0, len(slots), 2)]
            self.stages.append(ties)
            slots = [tie.winner for tie in ties]
        self.champion = slots[0]

    def _tie(self, upper: Slot, lower: Slot) -> Tie:
        if UNDECIDED in (upper, lower):
            return Tie(upper, lower, UNDECIDED)
        if upper is None or lower is None:
            return Tie(upper, lower, upper or lower)
        game = len(self.stages), min(upper, lower, key=self.seeds.index)
        return Tie(upper, lower, self._winners.get(game, UNDECIDED))

    @property
    def is_over(self) -> bool:
        return self.champion != UNDECIDED

    def is_ready(self, stage: int) -> bool:
        """Whether every game that leads to this stage is settled."""
        return stage == 0 or all(tie.winner != UNDECIDED for tie in self.stages[stage - 1])

    def pairings(self, stage: int) -> list[tuple[str, str | None]]:
        """The higher seed first. Whoever has no one left to meet has a bye."""
        ties = (
            sorted(filter(None, (tie.upper, tie.lower)), key=self.seeds.index)
            for tie in self.stages[stage]
        )
        pairs = [(pair[0], pair[1] if pair[1:] else None) for pair in ties if pair]
        return sorted(pairs, key=lambda pair: (pair[1] is None, self.seeds.index(pair[0])))

    def placings(self) -> list[str]:
        """Those who are still in, then those who went out last. Equals keep their seeding."""
        out_at = {
            entry: stage
            for stage, ties in enumerate(self.stages)
            for tie in ties
            for entry in (tie.upper, tie.lower)
            if tie.winner not in (entry, UNDECIDED)
        }
        return sorted(self.seeds, key=lambda entry: -out_at.get(entry, len(self.stages)))


def stage_name(size: int, stage: int) -> str:
    left = size >> stage
    return {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}.get(left, f"Last {left}")
