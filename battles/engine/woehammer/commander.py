"""The `standard` commander. It sees only the table, and its dice are its own."""

from collections.abc import Callable, Iterator
from typing import Any

from battles.engine.core.decisions import Decision
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import OPPONENT, Doctrine, Side
from battles.engine.woehammer import helm
from battles.engine.woehammer.decisions import (
    Aim,
    Bid,
    Deploy,
    GiveOrder,
    Order,
    Orders,
    PickSystem,
    Repair,
    Station,
)
from battles.engine.woehammer.deployment import in_line
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.systems import FAILED, PROPULSION, WEAPONS
from battles.engine.woehammer.table import Table
from battles.engine.woehammer.tactics import Tactics, pick_system, worst_repair

DEPTH = {"cautious": 7, "balanced": 10, "reckless": 12}
"""How many inches in from its edge to form the line, when players deploy."""
STAKE = {"cautious": 0.0, "balanced": 1.0, "reckless": 1.5}
"""The most to bid, as a share of the orders that are left once every ship has one."""

Step = Callable[[Table, Warship], Iterator[Orders]]


class Admiral(Tactics):
    """Shares a round's orders among the ships, and keeps one back for every shot."""

    def __init__(self, side: Side, doctrine: Doctrine, dice: Dice) -> None:
        super().__init__(side, doctrine)
        self.dice = dice
        self._round = 0
        self._plan: Iterator[Orders] = iter(())

    def answer(self, decision: Decision[Any]) -> object:
        if type(decision) is GiveOrder:
            if decision.table.round != self._round:
                self._round, self._plan = decision.table.round, self._orders(decision.table)
            return next(self._plan, None)
        if type(decision) is Aim:
            return self.aim(decision)
        if type(decision) is PickSystem:
            return pick_system(decision.table, decision.target)
        if type(decision) is Deploy:
            return self._station(decision)
        assert isinstance(decision, Bid)
        return self._bid(decision.table)

    def _station(self, deploy: Deploy) -> Station:
        if usual := deploy.arrival:
            return Station(usual.place.real, usual.place.imag, usual.heading % 360)
        return in_line(deploy.table, deploy.ship, DEPTH[self.doctrine.aggression])

    def _bid(self, table: Table) -> int:
        """Bid nothing until there is a shot to take, and much only with more than the enemy has."""
        fleet, orders = table.fleets[self.side], table.orders[self.side]
        if not any(self.threatens(table, ship) for ship in fleet):
            return 0
        wanted = len(fleet)
        if table.goals and (moves := sum(bool(self.travelling(table, s)) for s in fleet)):
            wanted += moves
            if wanted > orders:
                return 0
        most = max(1, int((orders - wanted) * STAKE[self.doctrine.aggression]))
        low, high = sorted(self.dice.between(1, most) for _ in range(2))
        return min(high if orders > table.orders[OPPONENT[self.side]] else low, orders - 1)

    def _orders(self, table: Table) -> Iterator[Orders]:
        """A round's orders, the most urgent first. Each is chosen as the table then stands."""
        fleet = self.heaviest_first(table)
        steps = self._patch_up, self._open_fire, self._flee, self._line_up, self._mend
        if table.goals:
            yield from self._each(table, fleet, self._press_on, self._hurry)
        yield from self._each(table, fleet, *steps)
        while together := self.advance(table):
            yield together
        yield from self._each(table, fleet, self._tend, self._tend)

    def _each(self, table: Table, fleet: list[Warship], *steps: Step) -> Iterator[Orders]:
        for step in steps:
            for ship in fleet:
                if ship.orders_left and ship.in_play:
                    yield from step(table, ship)

    def spare(self, table: Table, ship: Warship) -> int:
        """Count the orders that this ship may have without costing another its shot."""
        others = (other for other in table.fleets[self.side] if other is not ship)
        waiting = sum(o.orders_left > 0 and o.can_fire and table.has_target(o) for o in others)
        return table.orders[self.side] - waiting

    def _shoot(self, table: Table, ship: Warship) -> Iterator[Orders]:
        """Order a ship to fire, and again if the order fails."""
        while ship.in_play and ship.orders_left and (volley := self.volley(table, ship)):
            yield volley

    def _press_on(self, table: Table, ship: Warship) -> Iterator[Orders]:
        """Move a ship that the mission sends somewhere, before any order goes on a shot."""
        is_sent = self.travelling(table, ship) and not self.withdrawing(table, ship)
        if is_sent and (order := self.course(table, ship)):
            yield order

    def _hurry(self, table: Table, ship: Warship) -> Iterator[Orders]:
        """Move it again, unless it is going to hold a zone and has a shot on the way."""
        goal = self.travelling(table, ship)
        if goal and (goal.kind != "hold" or not table.has_target(ship)):
            yield from self._press_on(table, ship)

    def _patch_up(self, table: Table, ship: Warship) -> Iterator[Orders]:
        """Repair first if that should mend enough, and costs no better shot."""
        if not self.worth_repairing(ship) or self.withdrawing(table, ship):
            return
        shoots_well = not ship.damage[WEAPONS] and table.has_target(ship)
        if self.spare(table, ship) > shoots_well and (order := worst_repair(ship)):
            yield order

    def _open_fire(self, table: Table, ship: Warship) -> Iterator[Orders]:
        """Take the shots that are good already."""
        if not self.withdrawing(table, ship) and self.well_placed(table, ship):
            yield from self._shoot(table, ship)

    def _line_up(self, table: Table, ship: Warship) -> Iterator[Orders]:
        """Spend a spare order on a better shot, or on failed weapons, and then fire."""
        if ship.has_fired or self.withdrawing(table, ship):
            return
        if self.spare(table, ship) >= 2:
            if ship.damage[WEAPONS] == FAILED:
                yield Repair(ship.id, WEAPONS)
            elif run := self.attack_run(table, ship):
                yield run
        yield from self._shoot(table, ship)

    def _flee(self, table: Table, ship: Warship) -> Iterator[Orders]:
        while ship.in_play and ship.orders_left and self.withdrawing(table, ship):
            yield from self._tend(table, ship)

    def _mend(self, table: Table, ship: Warship) -> Iterator[Orders]:
        """Make the repairs that matter before the fleet moves."""
        if self.needs_repair(ship):
            yield from self._tend(table, ship)

    def _tend(self, table: Table, ship: Warship) -> Iterator[Orders]:
        """Use an order that no shot needs."""
        order: Order | None
        if self.withdrawing(table, ship):
            order = helm.flee(ship) or Repair(ship.id, PROPULSION)
        elif self.needs_repair(ship):
            order = worst_repair(ship) or self.course(table, ship)
        else:
            order = self.course(table, ship) or worst_repair(ship)
        if order:
            yield order
