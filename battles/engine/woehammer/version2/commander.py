"""The `standard` commander of version 2, which has more orders than its ships can use."""

from collections.abc import Iterator

from battles.engine.woehammer.commander import Admiral
from battles.engine.woehammer.decisions import Fire, Order, Orders, Repair
from battles.engine.woehammer.ships import ORDERS_A_ROUND, Warship
from battles.engine.woehammer.systems import FAILED, WEAPONS
from battles.engine.woehammer.table import Table
from battles.engine.woehammer.tactics import worst_repair

BOLDNESS = {"cautious": 0, "balanced": 1, "reckless": 2}
"""The most orders to bid that the fleet could have used."""


class LavishAdmiral(Admiral):
    def _bid(self, table: Table) -> int:
        """Nothing until there is a shot to take; then all that is spare, and perhaps more."""
        fleet, orders = table.fleets[self.side], table.orders[self.side]
        if not any(self.threatens(table, ship) for ship in fleet):
            return 0
        spare = max(0, orders - ORDERS_A_ROUND * len(fleet))
        extra = self.dice.between(0, BOLDNESS[self.doctrine.aggression])
        return max(0, min(max(1, spare + extra), orders - len(fleet) - 1))

    def _orders(self, table: Table) -> Iterator[Orders]:
        """A round's orders, the most urgent first. Each is chosen as the table then stands."""
        steps = self._open_fire, self._line_up, self._tend, self._tend
        return self._each(table, self.heaviest_first(table), *steps)

    def _open_fire(self, table: Table, ship: Warship) -> Iterator[Order]:
        """Take the shots that are good already. When orders are short, any shot is."""
        short = table.orders[self.side] <= len(table.fleets[self.side])
        if not self.withdrawing(table, ship) and (short or self.well_placed(table, ship)):
            yield from _shoot(table, ship)

    def _line_up(self, table: Table, ship: Warship) -> Iterator[Order]:
        """Spend one order on a better shot, and the other on taking it."""
        if ship.has_fired or self.withdrawing(table, ship):
            return
        if ship.damage[WEAPONS] == FAILED:
            yield Repair(ship.id, WEAPONS)
        elif order := self.attack_course(table, ship) or worst_repair(ship):
            yield order
        yield from _shoot(table, ship)


def _shoot(table: Table, ship: Warship) -> Iterator[Fire]:
    """Order a ship to fire, and again if the order fails."""
    while ship.in_play and ship.orders_left and ship.can_fire and table.has_target(ship):
        yield Fire(ship.id)
