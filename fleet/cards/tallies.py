"""The objectives that a side counts up in table mode."""

from collections.abc import Iterator
from typing import NamedTuple

from battles.engine.core.fleet import Side
from battles.engine.core.missions.mission import Mission
from battles.engine.core.missions.words import objective_title

MOST_TIMES = 99


class Tally(NamedTuple):
    """How often one side has scored an objective. Each time adds its points to their score."""

    name: str
    label: str
    points: int
    most: int


def tallies_of(mission: Mission, side: Side) -> Iterator[Tally]:
    for number, objective in enumerate(mission.objectives):
        if side in objective.sides:
            worth = f"{objective.points}\N{NO-BREAK SPACE}VP"
            label = f"{objective_title(mission, objective)} ({worth})"
            most = mission.most_scorings(objective) or MOST_TIMES
            yield Tally(f"objective{number}.{side}", label, objective.points, most)
