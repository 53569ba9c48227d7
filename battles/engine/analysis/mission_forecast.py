"""What a forecast says about a mission: who wins and how, and what goes unscored."""

from collections.abc import Iterator
from itertools import cycle, islice

import msgspec
from msgspec import Struct

from battles.engine.analysis.forecast import Forecast
from battles.engine.analysis.yard import price_of
from battles.engine.core.fleet import MAX_SHIPS, SIDES, Fleet, Side
from battles.engine.core.legality import appraise
from battles.engine.core.missions.mission import Mission
from battles.engine.core.missions.referee import BY_OBJECTIVE, BY_ROUT, ON_POINTS
from battles.engine.core.missions.words import objective_title
from battles.engine.core.ruleset import RuleSet

WAYS = {BY_OBJECTIVE: "by a decisive objective", ON_POINTS: "on points", BY_ROUT: "by a rout"}


class ObjectiveRecord(Struct, frozen=True, kw_only=True):
    title: str
    scored: dict[Side, float]
    """For each side that can score it, this is the share of battles in which it did."""
    points: dict[Side, float]
    """These are the victory points that it gave in an average battle."""


class MissionForecast(Struct, frozen=True, kw_only=True):
    trials: int
    wins: dict[Side, dict[str, int]]
    """Each side's wins are counted under the words of `WAYS`."""
    draws: int
    rounds: float
    objectives: tuple[ObjectiveRecord, ...]

    @property
    def never_scored(self) -> tuple[str, ...]:
        return tuple(each.title for each in self.objectives if not any(each.scored.values()))

    def lines(self, mission: Mission) -> Iterator[str]:
        """Tell the forecast in sentences."""
        for side, ways in self.wins.items():
            how = ", ".join(f"{count / self.trials:.0%} {way}" for way, count in ways.items())
            share = f"{mission.side_name(side)} wins {sum(ways.values()) / self.trials:.0%}"
            yield f"{share}: {how}." if how else f"{share}."
        yield f"A battle lasts {self.rounds:.1f} rounds on average."
        for objective in self.objectives:
            shares = (
                f"by {mission.side_name(side)} in {share:.0%}"
                for side, share in objective.scored.items()
            )
            if not any(objective.scored.values()):
                yield f"“{objective.title}” was never scored."
            else:
                yield f"“{objective.title}” is scored {' and '.join(shares)} of battles."


def mission_forecast(mission: Mission, found: Forecast) -> MissionForecast:
    """Read a mission's figures from a forecast of it, or from the part that is done so far."""
    trials = max(1, found.trials)
    objectives = (
        ObjectiveRecord(
            title=objective_title(mission, objective),
            scored={s: found.scored.get(f"{s} {number}", 0) / trials for s in objective.sides},
            points={
                s: found.victory_points.get(f"{s} {number}", 0) / trials for s in objective.sides
            },
        )
        for number, objective in enumerate(mission.objectives)
    )
    wins = {
        side: {way: n for how, way in WAYS.items() if (n := found.endings.get(f"{side} {how}"))}
        for side in SIDES
    }
    return MissionForecast(
        trials=trials,
        wins=wins,
        draws=found.draws,
        rounds=found.rounds / trials,
        objectives=tuple(objectives),
    )


def _of_size(fleet: Fleet, size: int) -> Fleet:
    ships = tuple(islice(cycle(fleet.ships), size))
    return msgspec.structs.replace(fleet, ships=ships, points_limit=None)


def sized(rules: RuleSet, fleet: Fleet, points: int) -> Fleet:
    """Repeat or drop a fleet's ships, to make a legal fleet that costs nearly so many points."""
    most = min(MAX_SHIPS, 2 * len(fleet.ships) * points // max(1, price_of(rules, fleet)) + 1)
    # Each rotation of the list ends on other ships, and so comes to other totals.
    rotations = (
        msgspec.structs.replace(fleet, ships=fleet.ships[first:] + fleet.ships[:first])
        for first in range(min(len(fleet.ships), 6))
    )
    drafts = [_of_size(turned, size) for turned in rotations for size in range(1, most + 1)]
    drafts.sort(key=lambda draft: abs(price_of(rules, draft) - points))
    return next((d for d in drafts if appraise(rules, d, itemised=False).legal), fleet)


def fleets_for(
    rules: RuleSet, mission: Mission, a: Fleet | None = None, b: Fleet | None = None
) -> tuple[Fleet, Fleet]:
    """Size two fleets, or the first two stock ones, to their shares of a mission's points."""
    points = mission.points or rules.usual_points
    a, b = a or rules.stock.fleets[0], b or rules.stock.fleets[1]
    return sized(rules, a, mission.budget("a", points)), sized(
        rules, b, mission.budget("b", points)
    )
