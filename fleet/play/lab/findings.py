"""A study's answer, worked out as plain values for pages and the API to lay out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from battles.engine.analysis import fill
from battles.engine.analysis.forecast import Forecast
from battles.engine.analysis.mission_forecast import mission_forecast
from battles.engine.analysis.scores import Score, wilson
from battles.engine.core.fields import Field
from battles.engine.core.fleet import SIDES, Side
from battles.engine.core.missions.mission import Mission
from battles.engine.core.ruleset import RuleSet
from fleet.play.lab.questions import Berth, FillQuestion, ForecastQuestion, Scores

EVEN_ENOUGH = 0.1
"""A mission is even if the sides' shares of the wins differ by no more than this."""


@dataclass(frozen=True)
class Outcome:
    side: Side | None
    name: str
    count: int
    share: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class ShipFigures:
    berth: Berth
    survival: float
    escapes: float
    kills: float


@dataclass(frozen=True)
class FleetFigures:
    side: Side
    name: str
    points: int
    ships: list[ShipFigures]


@dataclass(frozen=True)
class Example:
    key: str
    label: str
    seed: int


@dataclass(frozen=True)
class Ways:
    """How one side of a mission wins, with each way's share of all the battles."""

    side: Side
    name: str
    ways: list[tuple[str, float]]


@dataclass(frozen=True)
class Scoring:
    """How often one side scores an objective, and its victory points in an average battle."""

    title: str
    side: Side
    name: str
    share: float
    points: float


@dataclass(frozen=True)
class Outlook:
    trials: int
    rounds: float
    a: Outcome
    draw: Outcome
    b: Outcome
    fleets: list[FleetFigures]
    examples: list[Example]
    mission: Mission | None = None
    ways: tuple[Ways, ...] = ()
    scorings: tuple[Scoring, ...] = ()
    never_scored: tuple[str, ...] = ()

    @property
    def is_even(self) -> bool:
        return abs(self.a.share - self.b.share) <= EVEN_ENOUGH

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return self.a, self.draw, self.b

    @property
    def ships(self) -> list[ShipFigures]:
        return [ship for fleet in self.fleets for ship in fleet.ships]

    @property
    def favourite(self) -> Outcome | None:
        """The favourite is the side that wins more, unless luck alone could explain its lead."""
        low, high = wilson(self.a.count, self.a.count + self.b.count)
        return self.a if low > 0.5 else self.b if high < 0.5 else None


@dataclass(frozen=True)
class Purchase:
    count: int
    design: str
    skill: str
    points: int


@dataclass(frozen=True)
class Suggestion:
    number: int
    purchases: list[Purchase]
    points: int
    """The whole fleet costs this much once it is filled."""
    score: Score


def options_in_words(fields: Iterable[Field], values: Mapping[str, Any]) -> list[str]:
    """Write each option of a scenario that applies as “Label: value”."""

    def words(field: Field) -> str:
        value = values[field.key]
        if field.kind == "flag":
            return "yes" if value else "no"
        chosen = value if isinstance(value, list) else [value]
        names = [option.name for option in field.options if option.key in chosen]
        return ", ".join(names) or f"{value}{field.unit}"

    return [f"{f.label}: {words(f)}" for f in fields if f.key in values and f.applies(values)]


def _fleet_figures(question: ForecastQuestion, forecast: Forecast, side: Side) -> FleetFigures:
    ships = [
        ShipFigures(
            berth,
            forecast.survival(berth.id),
            forecast.escaped.get(berth.id, 0) / forecast.trials,
            forecast.kills.get(berth.id, 0) / forecast.trials,
        )
        for berth in question.ships
        if berth.side == side
    ]
    fleet = question.a if side == "a" else question.b
    return FleetFigures(side, fleet["name"], question.points(side), ships)


def _mission_figures(mission: Mission, forecast: Forecast) -> dict[str, Any]:
    found, name = mission_forecast(mission, forecast), mission.side_name
    ways = (
        Ways(side, name(side), [(way, count / found.trials) for way, count in wins.items()])
        for side, wins in found.wins.items()
    )
    scorings = (
        Scoring(objective.title, side, name(side), share, objective.points[side])
        for objective in found.objectives
        for side, share in objective.scored.items()
    )
    return {
        "mission": mission,
        "ways": tuple(ways),
        "scorings": tuple(scorings),
        "never_scored": found.never_scored,
    }


def outlook(question: ForecastQuestion, forecast: Forecast, rules: RuleSet) -> Outlook | None:
    """Work out a forecast's figures from the battles that have been fought so far."""
    if not (trials := forecast.trials):
        return None
    a, b = (_fleet_figures(question, forecast, side) for side in SIDES)
    mission = question.mission_under(rules)

    def outcome(side: Side | None, name: str) -> Outcome:
        count = forecast.wins(side) if side else forecast.draws
        return Outcome(side, name, count, count / trials, wilson(count, trials))

    examples = (
        ("win", "A typical win", forecast.typical_win("a")),
        ("loss", "A typical loss", forecast.typical_win("b")),
        ("upset", "The biggest upset", forecast.biggest_upset),
    )
    return Outlook(
        trials=trials,
        rounds=forecast.rounds / trials,
        a=outcome("a", a.name),
        draw=outcome(None, "Draw"),
        b=outcome("b", b.name),
        fleets=[a, b],
        examples=[Example(key, label, seed) for key, label, seed in examples if seed is not None],
        **(_mission_figures(mission, forecast) if mission else {}),
    )


def suggestions(rules: RuleSet, question: FillQuestion, scores: Scores) -> list[Suggestion]:
    """List the suggested ways to fill a fleet, best first."""
    ranks = {rank.key: rank.name for rank in rules.ranks}

    def purchase(hire: fill.Hire, count: int) -> Purchase:
        name = question.designs[hire.design]["name"]
        return Purchase(count, name, ranks.get(hire.skill, hire.skill), hire.points)

    listed = [
        Suggestion(
            number,
            [purchase(hire, count) for hire, count in Counter(filling).items()],
            question.points + fill.cost(filling),
            scores[number],
        )
        for number, filling in enumerate(question.fillings)
    ]
    return sorted(listed, key=lambda each: -each.score.share)
