"""What the rules ask of a player. Every answer is a plain value that a form could send."""

from dataclasses import dataclass

from msgspec import Struct

from battles.engine.core.decisions import Choice, Decision
from battles.engine.core.dice import Dice
from battles.engine.core.errors import IllegalAnswer, quoted
from battles.engine.core.fleet import Side
from battles.engine.core.missions.arrivals import Arrival
from battles.engine.core.missions.kit import HAIR
from battles.engine.woehammer.ships import Gun, Warship
from battles.engine.woehammer.space import SIZE
from battles.engine.woehammer.systems import SYSTEMS
from battles.engine.woehammer.table import DEPLOYMENT_DEPTH, Table


class Move(Struct, frozen=True, tag="move"):
    ship: str
    turn: int
    """Whole degrees, to port if positive. The turn comes before the run."""
    distance: float


class Fire(Struct, frozen=True, tag="fire", omit_defaults=True):
    ship: str
    target: str = ""
    """The enemy at which the player means to aim every weapon that can reach it."""


class Repair(Struct, frozen=True, tag="repair"):
    ship: str
    system: str


class MoveAndFire(Struct, frozen=True, tag="move_and_fire", omit_defaults=True):
    ship: str
    turn: int
    distance: float
    target: str = ""


class MoveTogether(Struct, frozen=True, tag="move_together"):
    moves: tuple[Move, ...]


Order = Move | Fire | Repair
Orders = Order | MoveAndFire | MoveTogether
"""What a player may say in one breath."""


def one_by_one(orders: Orders) -> tuple[Order, ...]:
    """WH3: orders that are said together are still spent and tested in turn."""
    if isinstance(orders, MoveAndFire):
        return Move(orders.ship, orders.turn, orders.distance), Fire(orders.ship, orders.target)
    return orders.moves if isinstance(orders, MoveTogether) else (orders,)


class Station(Struct, frozen=True):
    """Where a ship starts, in inches, and its heading in whole degrees anticlockwise from +x."""

    x: float
    y: float
    heading: int


@dataclass(slots=True)
class Deploy(Decision[Station]):
    """WH2: place one ship in its side's zone, on any heading."""

    side: Side
    table: Table
    ship: Warship
    arrival: Arrival | None = None
    """WH11: in a mission, this gives the zone, and the ship's usual place in it."""

    @property
    def zone(self) -> tuple[int, int]:
        """The least and the greatest x. The zone runs the whole width of the table."""
        return (0, DEPLOYMENT_DEPTH) if self.side == "a" else (SIZE - DEPLOYMENT_DEPTH, SIZE)

    def check(self, answer: object) -> None:
        if not (isinstance(answer, Station) and {type(answer.x), type(answer.y)} <= {int, float}):
            raise IllegalAnswer(f"{quoted(answer)} is not a place on the table.")
        low, high = self.zone
        if self.arrival:
            circle = self.arrival.zone
            if not abs(complex(answer.x, answer.y) - circle.centre) <= circle.radius + HAIR:
                raise IllegalAnswer("A ship must start inside its deployment zone.")
        elif not (low <= answer.x <= high and 0 <= answer.y <= SIZE):
            raise IllegalAnswer(
                f"A ship must start on the table, within {DEPLOYMENT_DEPTH}″ of its own edge."
            )
        if type(answer.heading) is not int or not 0 <= answer.heading < 360:
            raise IllegalAnswer(
                f"A heading is 0 to 359 whole degrees, not {quoted(answer.heading)}."
            )

    def any_answer(self, dice: Dice) -> Station:
        if self.arrival:
            circle = self.arrival.zone
            x, y = (n + dice.between(-1, 1) * circle.radius / 2 for n in (circle.x, circle.y))
            return Station(x, y, dice.between(0, 359))
        return Station(dice.between(*self.zone), dice.between(0, SIZE), dice.between(0, 359))


@dataclass(slots=True)
class Bid(Decision[int]):
    """WH2: how many orders to give up for the right to act first."""

    side: Side
    table: Table

    def check(self, answer: object) -> None:
        most = self.table.orders[self.side]
        if type(answer) is not int or not 0 <= answer <= most:
            raise IllegalAnswer(f"A bid is a whole number from 0 to {most}, not {quoted(answer)}.")

    def any_answer(self, dice: Dice) -> int:
        return dice.between(0, self.table.orders[self.side])


@dataclass(slots=True)
class GiveOrder(Decision[Orders | None]):
    """WH3: the next order or orders, or None to give no more this round."""

    side: Side
    table: Table

    def check(self, answer: object) -> None:
        if answer is None:
            return
        if not isinstance(answer, Orders if self.table.house.joint_orders else Order):
            raise IllegalAnswer(f"{quoted(answer)} is not an order to move, fire or repair.")
        if isinstance(answer, MoveTogether):
            self._check_together(answer.moves)
            return
        ship = self._ready(answer.ship)
        if isinstance(answer, Move):
            _check_move(ship, answer)
        elif isinstance(answer, Fire):
            _check_fire(ship, answer.target, self.table)
        elif isinstance(answer, MoveAndFire):
            self._check_move_and_fire(ship, answer)
        elif answer.system not in SYSTEMS or not ship.damage[answer.system]:
            raise IllegalAnswer(f"{quoted(answer.system)} is not a damaged system of {ship.id}.")

    def _ready(self, name: object) -> Warship:
        ship = self.table.ships.get(name) if isinstance(name, str) else None
        if ship is None or ship.side != self.side or not ship.in_play:
            raise IllegalAnswer(f"{quoted(name)} is not one of your ships on the table.")
        if not ship.orders_left:
            raise IllegalAnswer(f"{ship.id} has had both of its orders this round.")
        return ship

    def _afford(self, orders: int) -> None:
        if orders > (left := self.table.orders[self.side]):
            raise IllegalAnswer(f"That takes {orders} orders, and you have {left}.")

    def _check_move_and_fire(self, ship: Warship, orders: MoveAndFire) -> None:
        if ship.orders_left < 2:
            raise IllegalAnswer(f"{ship.id} can take only one more order this round.")
        self._afford(2)
        _check_move(ship, orders)
        moved = ship.after_move(orders.turn, orders.distance)
        if not ship.space.holds(moved.x, moved.y):
            raise IllegalAnswer(f"{ship.id} cannot fire once it has left the table.")
        _check_fire(moved, orders.target, self.table)

    def _check_together(self, moves: tuple[Move, ...]) -> None:
        self._afford(len(moves))
        for move in moves:
            _check_move(self._ready(move.ship), move)
        if not moves or len({move.ship for move in moves}) < len(moves):
            raise IllegalAnswer("To move together, name some ships, and each of them once.")

    def any_answer(self, dice: Dice) -> Order:
        ship = dice.pick([ship for ship in self.table.fleets[self.side] if ship.orders_left])
        turn = dice.between(-ship.sharpest_turn, ship.sharpest_turn)
        orders: list[Order] = [Move(ship.id, turn, dice.between(0, int(ship.longest_move)))]
        if ship.can_fire and self.table.has_target(ship):
            orders.append(Fire(ship.id))
        if ship.damaged:
            orders.append(Repair(ship.id, dice.pick([s for s in SYSTEMS if ship.damage[s]])))
        return dice.pick(orders)


def _check_move(ship: Warship, move: Move | MoveAndFire) -> None:
    if type(move.turn) is not int or abs(move.turn) > ship.sharpest_turn:
        raise IllegalAnswer(
            f"{ship.id} can turn up to {ship.sharpest_turn} whole degrees, not {quoted(move.turn)}."
        )
    if type(move.distance) not in (int, float) or not 0 <= move.distance <= ship.longest_move:
        raise IllegalAnswer(
            f"{ship.id} can move up to {ship.longest_move:g}″, not {quoted(move.distance)}."
        )


def _check_fire(ship: Warship, target: str, table: Table) -> None:
    if ship.has_fired:
        raise IllegalAnswer(f"{ship.id} has already fired this round.")
    if not ship.can_fire:
        raise IllegalAnswer(f"The weapons of {ship.id} have failed.")
    if not table.has_target(ship):
        raise IllegalAnswer(f"{ship.id} has no enemy in the arc and range of a loaded weapon.")
    if target and not table.house.joint_orders:
        raise IllegalAnswer("Under these rules, each weapon is aimed after the order has passed.")
    if target and not any(target in table.targets(ship, gun) for gun in ship.guns):
        raise IllegalAnswer(f"No weapon of {ship.id} can fire at {quoted(target)}.")


@dataclass(slots=True)
class Aim(Choice[str]):
    """WH4: the id of the enemy at which one weapon fires."""

    side: Side
    table: Table
    ship: Warship
    gun: Gun
    ranges: dict[str, float]
    options: tuple[str, ...]
    named: str = ""
    """The target that the order named, if this weapon can reach it. A person is not asked again."""


@dataclass(slots=True)
class PickSystem(Choice[str]):
    """W2: the system that a natural 6 hits."""

    side: Side
    table: Table
    target: Warship
    options: tuple[str, ...] = SYSTEMS
