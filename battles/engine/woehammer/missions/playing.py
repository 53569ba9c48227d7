"""WH11: a mission, as the round of play sees it. The core's referee keeps the score."""

from battles.engine.core.decisions import Asking
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.missions.arrivals import Arrival
from battles.engine.core.missions.referee import Referee
from battles.engine.woehammer.deployment import deploy_by_players, record_places
from battles.engine.woehammer.table import Table


class MissionPlay:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee

    def deploy_by_players(self, table: Table, dice: Dice, log: Log) -> Asking[None]:
        arrivals = {each.ship: each for each in self.referee.arrivals()}
        for ship in arrivals:
            table.bring_on(table.ships[ship])
        _place([each for each in arrivals.values() if table.ships[each.ship].on_loan], table, log)
        yield from deploy_by_players(table, dice, log, arrivals)

    def begin_round(self, table: Table, log: Log) -> None:
        """Put the ships that are due on the table."""
        if arrivals := self.referee.arrivals():
            for arrival in arrivals:
                table.bring_on(table.ships[arrival.ship])
            _place(arrivals, table, log)

    def end_round(self, table: Table, log: Log) -> None:
        if not self.referee.over:
            self.referee.end_round()

    def over(self, table: Table) -> bool:
        return self.referee.over


def _place(arrivals: list[Arrival], table: Table, log: Log) -> None:
    ships = [table.ships[each.ship] for each in arrivals]
    for ship, arrival in zip(ships, arrivals, strict=True):
        table.place(ship, arrival.place.real, arrival.place.imag, arrival.heading)
    for side in dict.fromkeys(ship.side for ship in ships):
        record_places(side, [ship for ship in ships if ship.side == side], log)
