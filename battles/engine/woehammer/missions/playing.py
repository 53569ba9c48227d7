"""WH11: a mission, as the round of play sees it. The core's referee keeps the score."""

from battles.engine.core.events import Log
from battles.engine.core.missions.referee import Referee
from battles.engine.woehammer.deployment import record_places
from battles.engine.woehammer.table import Table


class MissionPlay:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee

    def begin_round(self, table: Table, log: Log) -> None:
        """Put the ships that are due on the table."""
        arrivals = self.referee.arrivals()
        for arrival in arrivals:
            ship = table.ships[arrival.ship]
            table.bring_on(ship)
            table.place(ship, arrival.place.real, arrival.place.imag, arrival.heading)
        for side in dict.fromkeys(table.ships[each.ship].side for each in arrivals):
            ships = (table.ships[each.ship] for each in arrivals)
            record_places(side, [ship for ship in ships if ship.side == side], log)

    def end_round(self, table: Table, log: Log) -> None:
        if not self.referee.over:
            self.referee.end_round()

    def over(self, table: Table) -> bool:
        return self.referee.over
