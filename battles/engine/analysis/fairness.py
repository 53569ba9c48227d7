"""How often equal points make an even battle, on fleets that the fit never saw."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.engine.analysis.bouts import Bout, Mapper, Stream, score_bout
from battles.engine.analysis.scores import Score
from battles.engine.analysis.yard import Draw, Kind
from battles.engine.core.ruleset import RuleSet

FAIR = (0.35, 0.65)
TARGET = 0.85
KINDS = (Kind.MIXED, Kind.FEW_AGAINST_MANY, Kind.MIXED, Kind.ONE_DESIGN)


@dataclass(frozen=True)
class Pairing:
    kind: Kind
    bout: Bout
    score: Score

    @property
    def fair(self) -> bool:
        """A pairing that never reaches a decision shows nothing, so it does not count as fair."""
        return self.score.decided > 0 and FAIR[0] <= self.score.share <= FAIR[1]


def measure_fairness(
    rules: RuleSet, seed: int, pairings: int, battles: int = 200, mapper: Mapper = map
) -> list[Pairing]:
    draw = Draw(stream=Stream.FAIRNESS, kinds=KINDS, battles=battles)
    bouts = draw.bouts(rules, seed, range(pairings))
    return [
        Pairing(draw.kind(number), bouts[number], score)
        for number, score in enumerate(mapper(score_bout, bouts))
    ]


def fair_share(pairings: Sequence[Pairing]) -> float:
    return sum(pairing.fair for pairing in pairings) / len(pairings)
