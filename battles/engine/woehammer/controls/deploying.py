"""Placing a ship, where the players deploy."""

from battles.engine.core.matches.placing import Placing
from battles.engine.core.matches.prompts import Sector
from battles.engine.core.missions.mission import Start
from battles.engine.woehammer.controls.steering import NUDGE, arcs_of
from battles.engine.woehammer.decisions import Deploy, Station
from battles.engine.woehammer.space import SIZE


class DeployQuestion(Placing[Deploy]):
    rule, shape, turn = "WH2", Station, NUDGE

    @property
    def ship(self) -> str:
        return self.decision.ship.id

    def strip(self) -> tuple[float, float, float, float]:
        west, east = self.decision.zone
        return west, 0, east, SIZE

    def circle(self) -> Start | None:
        return self.decision.arrival.zone if self.decision.arrival else None

    def place_in_line(self) -> tuple[int, int]:
        fleet = self.decision.table.fleets[self.decision.side]
        return fleet.index(self.decision.ship), len(fleet)

    def arcs(self) -> tuple[Sector, ...]:
        return arcs_of(self.decision.ship)
