"""What a study asks. A question holds snapshots, and is fought in small, numbered parts.

A part depends on nothing but the question and its number, and answers add up in any order. So any
worker may fight any part, and may fight it again.
"""

from math import ceil
from typing import ClassVar

from msgspec import Struct

from battles.engine.analysis import fill
from battles.engine.analysis.even_share import SIZES, EvenShare, even_share, fight_at_size, score_of
from battles.engine.analysis.forecast import Forecast, Trials, fight_trials
from battles.engine.analysis.scores import Score
from battles.engine.core.fleet import Side
from battles.engine.core.fleetfile import Reader
from battles.engine.core.missions.file import mission_from
from battles.engine.core.missions.mission import Mission
from battles.engine.core.nodes import Json
from battles.engine.core.play import prepare
from battles.engine.core.ruleset import RuleSet, Setup
from fleet.play.lab.checks import FactionQuestion, PriceCheck

SHIPS_A_PART = 600
"""A part's ships times its battles come to this many, which is about a second of work."""
FILL_BOUTS = 100
TRIALS_A_SIZE = 0.25
"""A mission's test tries each other size of fleet in this share of its forecast's trials."""
SEED = 1
"""The same question gets the same answer, so no one can roll again for a kinder verdict."""


class Scores(Struct, frozen=True):
    """Several scores by number: a fill's suggestions or fleets' costs."""

    by_number: dict[int, Score] = {}

    def __getitem__(self, number: int) -> Score:
        return self.by_number.get(number, Score())

    def __add__(self, other: "Scores") -> "Scores":
        numbers = sorted({*self.by_number, *other.by_number})
        return Scores({number: self[number] + other[number] for number in numbers})

    @property
    def trials(self) -> int:
        return sum(score.battles for score in self.by_number.values())


class Berth(Struct, frozen=True):
    """A ship in a forecast, kept so that the result reads the same whatever the rules become."""

    id: str
    side: Side
    design: str
    pilot: str
    points: int


class ForecastQuestion(Struct, frozen=True, kw_only=True, omit_defaults=True):
    answer_type: ClassVar = Forecast

    a: Json
    b: Json
    scenario: str
    options: Json
    seed: int
    trials: int
    ships: tuple[Berth, ...]
    mission: Json | None = None
    """The study keeps its own copy of any mission that is not built in."""

    @property
    def _part_size(self) -> int:
        return max(1, SHIPS_A_PART // len(self.ships))

    @property
    def parts(self) -> int:
        return ceil(self.trials / self._part_size)

    @property
    def seeds(self) -> range:
        return range(self.seed, self.seed + self.trials)

    def points(self, side: Side) -> int:
        """Add up a side's fleet. The ships that a mission brings come after it, and are free."""
        ships = [berth for berth in self.ships if berth.side == side]
        return sum(b.points for b in ships[: len((self.a if side == "a" else self.b)["ships"])])

    def mission_under(self, rules: RuleSet) -> Mission | None:
        return mission_from(rules, self.mission) if self.mission else None

    def setup(self, rules: RuleSet) -> Setup:
        a, b = Reader(rules).fleet(self.a), Reader(rules).fleet(self.b)
        return prepare(rules, a, b, self.scenario, self.options, None, self.mission_under(rules))

    def fight(self, rules: RuleSet, part: int) -> Forecast:
        seeds = self.seeds[part * self._part_size :][: self._part_size]
        return fight_trials(Trials.of(self.setup(rules), seeds))


class Tested(Struct, frozen=True):
    """A mission's forecast, and side a's score against each other cost of side b's fleet."""

    forecast: Forecast = Forecast()
    against: Scores = Scores()

    def __add__(self, other: "Tested") -> "Tested":
        return Tested(self.forecast + other.forecast, self.against + other.against)


class MissionQuestion(Struct, frozen=True, kw_only=True):
    """A forecast of a mission between stock fleets. Its later parts try side b at other sizes."""

    answer_type: ClassVar = Tested

    mission_id: str
    battles: ForecastQuestion

    @property
    def _heats(self) -> list[tuple[int, range]]:
        """Give each later part its points for side b, and seeds that no other part uses."""
        asked = self.battles
        heats, first = [], asked.seeds.stop
        for size in SIZES:
            points = round(size * asked.points("a"))
            ships = len(asked.ships) + (points / asked.points("b") - 1) * len(asked.b["ships"])
            seeds = range(first, first := first + ceil(asked.trials * TRIALS_A_SIZE))
            step = max(1, int(SHIPS_A_PART / ships))
            heats += [(points, seeds[start : start + step]) for start in range(0, len(seeds), step)]
        return heats

    @property
    def parts(self) -> int:
        return self.battles.parts + len(self._heats)

    def fight(self, rules: RuleSet, part: int) -> Tested:
        if part < self.battles.parts:
            return Tested(self.battles.fight(rules, part))
        points, seeds = self._heats[part - self.battles.parts]
        trials = Trials.of(self.battles.setup(rules), seeds)
        cost, score = fight_at_size(trials, points)
        return Tested(against=Scores({cost: score}))

    def even_share(self, tested: Tested, mission: Mission) -> EvenShare | None:
        a, b = self.battles.points("a"), self.battles.points("b")
        scores = tested.against + Scores({b: score_of(tested.forecast)})
        return even_share(scores.by_number, b, a / mission.a.share)


class FillQuestion(Struct, frozen=True, kw_only=True):
    answer_type: ClassVar = Scores

    fleet_id: str
    fleet: Json
    points: int
    """What the fleet costs before it is filled."""
    opponent: Json | None
    design_ids: tuple[str, ...]
    designs: tuple[Json, ...]
    fillings: tuple[fill.Filling, ...]

    @property
    def field_points(self) -> int:
        return self.points + max(map(fill.cost, self.fillings))

    @property
    def _heats(self) -> list[range]:
        ours = len(self.fleet["ships"]) + max(map(len, self.fillings))
        ships = ours + (len(self.opponent["ships"]) if self.opponent else ours)
        size = max(1, SHIPS_A_PART // ships)
        return [range(FILL_BOUTS)[start : start + size] for start in range(0, FILL_BOUTS, size)]

    @property
    def parts(self) -> int:
        return len(self.fillings) * len(self._heats)

    def fight(self, rules: RuleSet, part: int) -> Scores:
        heat, number = divmod(part, len(self.fillings))
        reader = Reader(rules)
        designs = [reader.design(design) for design in self.designs]
        fleet = fill.filled(rules, reader.fleet(self.fleet), designs, self.fillings[number])
        against = reader.fleet(self.opponent) if self.opponent else self.field_points
        return Scores({number: fill.try_out(rules, fleet, against, SEED, self._heats[heat])})


Question = ForecastQuestion | MissionQuestion | FillQuestion | PriceCheck | FactionQuestion
