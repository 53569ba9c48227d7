"""Many battles between two fleets. Trial i is the battle with seed + i.

A forecast holds only counts and least seeds, so parts of one merge to the same whole in any order,
and it is no larger after a million trials than after a thousand.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from msgspec import Struct

from battles.engine.analysis.bouts import Mapper
from battles.engine.analysis.scores import wilson
from battles.engine.core.dice import MAX_SEED
from battles.engine.core.errors import BadInput
from battles.engine.core.events import Fate, Log
from battles.engine.core.fields import Value
from battles.engine.core.fleet import SIDES, Fleet, Side
from battles.engine.core.missions.mission import Mission
from battles.engine.core.play import STANDARD, appoint, prepare, run
from battles.engine.core.ruleset import RuleSet, Setup


class Wins(Struct, frozen=True, array_like=True):
    """One side's wins by one margin, and the seed of the first of them."""

    side: Side
    margin: int
    """The share of its points that the winner kept, less the loser's, in percent."""
    count: int
    seed: int


class Forecast(Struct, frozen=True, kw_only=True):
    draws: int = 0
    rounds: int = 0
    margins: tuple[Wins, ...] = ()
    destroyed: dict[str, int] = {}
    """Like `escaped` and `kills`: a total over all trials, by ship id."""
    escaped: dict[str, int] = {}
    kills: dict[str, int] = {}
    endings: dict[str, int] = {}
    """A mission's wins are counted by side and by how they came, under keys such as `a rout`."""
    scored: dict[str, int] = {}
    """This many trials had a side score an objective, under keys such as `a 0`."""
    victory_points: dict[str, int] = {}
    """These are the totals over all trials, under the same keys."""

    def __add__(self, other: "Forecast") -> "Forecast":
        return Forecast(
            draws=self.draws + other.draws,
            rounds=self.rounds + other.rounds,
            margins=_merged((*self.margins, *other.margins)),
            destroyed=_summed(self.destroyed, other.destroyed),
            escaped=_summed(self.escaped, other.escaped),
            kills=_summed(self.kills, other.kills),
            endings=_summed(self.endings, other.endings),
            scored=_summed(self.scored, other.scored),
            victory_points=_summed(self.victory_points, other.victory_points),
        )

    def wins(self, side: Side) -> int:
        return sum(wins.count for wins in self.margins if wins.side == side)

    @property
    def trials(self) -> int:
        return self.wins("a") + self.wins("b") + self.draws

    def interval(self, side: Side = "a") -> tuple[float, float]:
        """The 95% interval of a side's wins, as a share of all trials."""
        return wilson(self.wins(side), self.trials)

    def survival(self, ship: str) -> float:
        return 1 - self.destroyed.get(ship, 0) / self.trials

    def typical_win(self, side: Side) -> int | None:
        """The seed of a win by that side's median margin."""
        to_go = self.wins(side) / 2
        for wins in self.margins:
            if wins.side == side and (to_go := to_go - wins.count) <= 0:
                return wins.seed
        return None

    @property
    def underdog(self) -> Side:
        return "a" if self.wins("a") < self.wins("b") else "b"

    @property
    def biggest_upset(self) -> int | None:
        """The seed of the underdog's widest win."""
        side = self.underdog
        return next((wins.seed for wins in reversed(self.margins) if wins.side == side), None)

    def summary(self) -> dict[str, object]:
        """What the command line and the API answer."""
        return {
            "trials": self.trials,
            "a": self.wins("a"),
            "b": self.wins("b"),
            "draws": self.draws,
            "interval": list(self.interval()),
        }


def _summed(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted((Counter(one) + Counter(other)).items()))


def _merged(margins: Iterable[Wins]) -> tuple[Wins, ...]:
    merged: dict[tuple[Side, int], Wins] = {}
    for wins in margins:
        if known := merged.get(key := (wins.side, wins.margin)):
            wins = Wins(*key, known.count + wins.count, min(known.seed, wins.seed))
        merged[key] = wins
    return tuple(merged[key] for key in sorted(merged))


@dataclass(frozen=True, kw_only=True)
class Trials:
    """The battles to fight. Unlike a `Setup`, this can be sent to another process."""

    rules: RuleSet
    a: Fleet
    b: Fleet
    seeds: range
    scenario: str | None = None
    options: Mapping[str, Value] = field(default_factory=dict)
    commanders: tuple[str, ...] = STANDARD
    mission: Mission | None = None

    @classmethod
    def of(cls, setup: Setup, seeds: range, commanders: tuple[str, ...] = STANDARD) -> "Trials":
        return cls(
            rules=setup.rules,
            a=setup.fleets["a"],
            b=setup.fleets["b"],
            seeds=seeds,
            scenario=setup.scenario.key,
            options=dict(setup.options),
            commanders=commanders,
            mission=setup.mission,
        )

    def setup(self) -> Setup:
        """Raises `BadInput` unless every one of these battles can be fought."""
        if not self.seeds:
            raise BadInput("ask for at least one.", field="trials")
        if self.seeds[0] < 0 or self.seeds[-1] > MAX_SEED:
            raise BadInput(f"every trial’s seed must be from 0 to {MAX_SEED}.", field="seed")
        setup = prepare(self.rules, self.a, self.b, self.scenario, self.options, None, self.mission)
        appoint(setup, 0, self.commanders)
        return setup

    def split(self, size: int) -> Iterator["Trials"]:
        for start in range(0, len(self.seeds), size):
            yield replace(self, seeds=self.seeds[start : start + size])


def _margin(setup: Setup, fates: Mapping[str, Fate], winner: Side) -> int:
    margin = 0.0
    for side in SIDES:
        ships = [entrant for entrant in setup.entrants if entrant.side == side]
        kept = sum(ship.points for ship in ships if fates.get(ship.id) != "destroyed")
        margin += (1 if side == winner else -1) * kept / sum(ship.points for ship in ships)
    return round(100 * margin)


def _points_by_objective(log: Log) -> Counter[str]:
    points: Counter[str] = Counter()
    for event in log.events:
        if event["type"] == "objective":
            points[f"{event['side']} {event['objective']}"] += event["points"]
    return points


def fight_trials(trials: Trials) -> Forecast:
    setup = trials.setup()
    draws = rounds = 0
    margins: list[Wins] = []
    gone: dict[Fate, Counter[str]] = {"destroyed": Counter(), "escaped": Counter()}
    kills: Counter[str] = Counter()
    endings, scored, victory_points = Counter[str](), Counter[str](), Counter[str]()
    for seed in trials.seeds:
        log = run(setup, seed, trials.commanders)
        outcome, fates = log.outcome, log.fates()
        rounds += outcome.rounds
        kills.update(log.killers())
        for ship, fate in fates.items():
            gone[fate][ship] += 1
        if setup.mission:
            points = _points_by_objective(log)
            scored.update(points.keys())
            victory_points += points
            if outcome.winner:
                endings[f"{outcome.winner} {log.events[-1]['how']}"] += 1
        if outcome.winner is None:
            draws += 1
        else:
            margins.append(Wins(outcome.winner, _margin(setup, fates, outcome.winner), 1, seed))
    return Forecast(
        draws=draws,
        rounds=rounds,
        margins=_merged(margins),
        destroyed=dict(gone["destroyed"]),
        escaped=dict(gone["escaped"]),
        kills=dict(kills),
        endings=dict(endings),
        scored=dict(scored),
        victory_points=dict(victory_points),
    )


def forecast_parts(trials: Trials, mapper: Mapper = map) -> Iterable[Forecast]:
    """The forecast in parts small enough to keep every process busy, and a progress bar moving."""
    ships = len(trials.setup().entrants)
    return mapper(fight_trials, trials.split(max(1, 160 // ships)))


def forecast(trials: Trials, mapper: Mapper = map) -> Forecast:
    return sum(forecast_parts(trials, mapper), Forecast())
