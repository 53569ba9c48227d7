"""GH16: a battle that is fought for a mission. The core's referee scores it and ends it."""

from battles.engine.core.decisions import Asking
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.missions.arrivals import Arrival
from battles.engine.core.missions.referee import Referee
from battles.engine.core.ruleset import Setup
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.decisions import PickRow
from battles.engine.galactica.deployment import Deployment
from battles.engine.galactica.game import Game
from battles.engine.galactica.hexes import hex_at
from battles.engine.galactica.house import HouseRules
from battles.engine.galactica.missions import KIT
from battles.engine.galactica.missions.grid import berth, space_of


class MissionGame(Game):
    """The referee holds the log, so only its goals go on the table."""

    def __init__(self, setup: Setup, house: HouseRules, dice: Dice, log: Log) -> None:
        assert setup.mission
        space = space_of(KIT.table_of(setup.mission), setup.mission.terrain)
        super().__init__(setup, house, dice, log, space)
        self.referee = Referee(setup, log, self.table.place_of)
        self.deployment = Deployment(self.table, self.rule, dice, log)
        self.table.goals = self.referee.goals
        for flight in self.table.flying.values():
            flight.clear()

    @property
    def over(self) -> bool:
        return self.referee.over

    def finish(self) -> None:
        self.referee.finish()

    def deploy(self) -> Asking[None]:
        """Players who deploy pick a row for each craft of their fleets, in its zone's middle."""
        self.deployment.brief(mission=True)
        self.referee.open()
        picked = {}
        for arrival in self.referee.arrivals():
            if self.players_deploy and not self.table.craft[arrival.ship].brought:
                picked[arrival.ship] = arrival
            self._enter(arrival, to_be_placed=arrival.ship in picked)
        if picked:
            for craft in self.table.order_of_moves(self.roll_initiative()):
                if craft.id in picked:
                    yield from self._pick_row(craft, picked[craft.id])

    def _enter(self, arrival: Arrival, to_be_placed: bool = False) -> None:
        craft = self.table.craft[arrival.ship]
        self.table.flying[craft.side].append(craft)
        if not to_be_placed:
            place = berth(arrival, self.table.space)
            self.deployment.put(craft, place, arrival.heading // 60)

    def _pick_row(self, craft: Craft, arrival: Arrival) -> Asking[None]:
        zone, facing = arrival.zone, arrival.heading // 60
        column, rows = int(zone.x), range(int(zone.y - zone.radius), int(zone.y + zone.radius) + 1)
        row = yield PickRow(craft.side, self.table, craft, column, facing, rows)
        self.deployment.put(craft, hex_at(column, row), facing)

    def begin_round(self) -> None:
        for arrival in self.referee.arrivals():
            self._enter(arrival)
        carriers = [task.carrier for task in self.referee.tasks]
        for flight in self.table.flying.values():
            for craft in flight:
                craft.goal, craft.laden = self.referee.goals.of(craft.id), craft.id in carriers

    def end_move(self, craft: Craft) -> None:
        if self.referee.moved(craft.id):
            self.table.remove(craft, "escaped")

    def leave(self, craft: Craft, beyond: int) -> None:
        if self.referee.flew_off(craft.id):
            self.table.remove(craft, "escaped")
        else:
            self.combat.escape(craft, self.rule)

    def end_round(self) -> None:
        self.referee.end_round()
