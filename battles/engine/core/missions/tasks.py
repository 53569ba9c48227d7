"""An objective in play: whom it marks, and how far it has got."""

from collections import Counter
from collections.abc import Sequence

from battles.engine.core.fleet import OPPONENT, Side
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.missions.mission import DESTROY, FLAGSHIP, Circle, Mission, Objective
from battles.engine.core.ruleset import Entrant


class Task:
    def __init__(
        self, kit: MissionKit, mission: Mission, number: int, entrants: Sequence[Entrant]
    ) -> None:
        self.number = number
        self.objective = objective = mission.objectives[number]
        self.kind, self.sides = objective.kind, objective.sides
        self.ships = {side: _marked(objective, side, entrants) for side in self.sides}
        """For each side that can score, these are the ships that it scores by."""
        self.zone: Circle | None = mission.zone(objective.zone)
        """A cargo that is dropped takes its zone with it."""
        self.homes = {
            side: mission.zone(objective.home) or kit.start_of(mission, side) for side in self.sides
        }
        self.times: Counter[Side] = Counter()
        """Each side has scored it this often."""
        self.carrier = ""

    def open_to(self, side: Side, ship: str, round_: int) -> bool:
        return ship in self.ships.get(side, ()) and round_ >= self.objective.round


def _marked(objective: Objective, scorer: Side, entrants: Sequence[Entrant]) -> tuple[str, ...]:
    side = OPPONENT[scorer] if objective.kind == DESTROY else scorer
    ships = [entrant for entrant in entrants if entrant.side == side]
    if objective.ship == FLAGSHIP:
        return (max((s for s in ships if not s.group), key=lambda ship: ship.points).id,)
    if objective.ship:
        ships = [ship for ship in ships if ship.group and ship.group.key == objective.ship]
    return tuple(ship.id for ship in ships)
