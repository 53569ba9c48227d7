"""The questions of a round: the secret bid, and then each order."""

from cmath import polar
from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from math import degrees

import msgspec
from msgspec.structs import replace

from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.fleet import OPPONENT
from battles.engine.core.matches.prompts import (
    Json,
    Offer,
    Preview,
    Reach,
    Sector,
    Step,
    Target,
    counted,
    exactly,
    odds_in_words,
    percent,
)
from battles.engine.core.matches.questions import PASS, Question, shaped
from battles.engine.core.story import Pose
from battles.engine.woehammer.captains import two_dice_reach
from battles.engine.woehammer.controls.gunnery import chances
from battles.engine.woehammer.decisions import Bid, Fire, GiveOrder, Move, Order, Repair
from battles.engine.woehammer.hulls import AFT, FORE, PORT, STARBOARD
from battles.engine.woehammer.ships import ORDERS_A_ROUND, Warship
from battles.engine.woehammer.shooting import hits_on
from battles.engine.woehammer.systems import SYSTEM_NAMES
from battles.engine.woehammer.table import on_table

BEARINGS = {FORE: 0, PORT: 90, AFT: 180, STARBOARD: -90}
NUDGE = 15
"""Degrees that one press of a button turns a ship."""


def arcs_of(ship: Warship) -> tuple[Sector, ...]:
    arcs = (Sector(BEARINGS[arc], 90, gun.reach) for gun in ship.mounts for arc in gun.arcs)
    return tuple(dict.fromkeys(arcs))


class BidQuestion(Question[Bid]):
    kind, rule, control, confirm = "bid", "WH2", "number", "Seal the bid"
    secret = sealed = True

    @property
    def last_sealed(self) -> bool:
        return self.decision.side == "b"

    def prompt(self) -> str:
        return "How many orders do you bid to act first?"

    def notes(self) -> Iterator[str]:
        table, side = self.decision.table, self.decision.side
        yield (
            f"You have {counted(table.orders[side], 'order')}, and your ships can use "
            f"{ORDERS_A_ROUND * len(table.fleets[side])}. "
            f"The enemy has {table.orders[OPPONENT[side]]}."
        )

    def listed(self) -> range:
        return range(self.decision.table.orders[self.decision.side] + 1)

    def read(self, data: Json) -> Json:
        return data

    def offer(self, answer: int) -> Offer:
        left = self.decision.table.orders[self.decision.side] - answer
        return Offer(
            answer=answer, label=f"Bid {answer}", detail=f"Leaves {counted(left, 'order')}"
        )


class OrderQuestion(Question[GiveOrder]):
    kind, rule, control, confirm = "give_order", "WH3", "path", "Give the order"

    def prompt(self) -> str:
        return "What is your next order?"

    def notes(self) -> Iterator[str]:
        orders, side = self.decision.table.orders, self.decision.side
        yield f"{counted(orders[side], 'order')} left. The enemy has {orders[OPPONENT[side]]}."

    def write(self, answer: Order | None) -> Json:
        return PASS if answer is None else msgspec.to_builtins(answer)

    def read(self, data: Json) -> Order | None:
        if data == PASS:
            return None
        return shaped(data, Order, "an order")  # type: ignore[arg-type]

    def _ready(self) -> list[Warship]:
        return [ship for ship in self.decision.table.fleets[self.decision.side] if ship.orders_left]

    def listed(self) -> list[Order | None]:
        orders: list[Order] = []
        for ship in self._ready():
            orders.append(Fire(ship.id))
            if ship.longest_move or ship.sharpest_turn:
                orders.append(Move(ship.id, 0, float(ship.longest_move)))
            orders += (Repair(ship.id, system) for system in SYSTEM_NAMES)
        return [*(order for order in orders if not self.fault(order)), None]

    def spread(self) -> list[Move]:
        return [
            Move(ship.id, way * ship.sharpest_turn, float(ship.longest_move))
            for ship in self._ready()
            if ship.sharpest_turn
            for way in (1, -1)
        ]

    def offer(self, answer: Order | None) -> Offer:
        if answer is None:
            return Offer(answer=PASS, label="No more orders this round")
        ship = self.decision.table.ships[answer.ship]
        obeys = two_dice_reach(ship.command)
        offer = Offer(
            answer=self.write(answer),
            label="Move",
            odds=exactly(obey=obeys),
            ship=ship.id,
            group=f"{self.names[ship.id]}: {counted(ship.orders_left, 'order')} left, "
            f"{percent(obeys)} to obey",
        )
        if isinstance(answer, Fire):
            return replace(offer, label="Fire", detail=" ".join(self._volley(ship)))
        if isinstance(answer, Repair):
            mends = odds_in_words(mend=Fraction(7 - ship.repairs_on, 6))
            label = f"Repair {SYSTEM_NAMES[answer.system].lower()}"
            return replace(offer, label=label, detail=mends)
        return replace(offer, detail=_in_words(answer), draft=offer.answer)

    def _volley(self, ship: Warship) -> Iterator[str]:
        """Each weapon's odds against its nearest target. With a choice, it is aimed afterwards."""
        table, shots = self.decision.table, dict[str, list[str]]()
        for gun in ship.guns:
            if ranges := table.targets(ship, gun):
                nearest = min(ranges, key=ranges.__getitem__)
                odds = chances(ship, gun, table.ships[nearest], ranges[nearest])
                target = self.names[nearest] + (" (or pick another)" if len(ranges) > 1 else "")
                shots.setdefault(target, []).append(f"{gun.name} {_briefly(**odds)}")
        for target, guns in shots.items():
            yield f"To damage {target}: {', '.join(guns)}."

    def _mover(self, draft: Json) -> tuple[Move, Warship]:
        move = shaped(draft, Move, "a move")
        if fault := self.fault(Move(move.ship, 0, 0)):
            raise IllegalAnswer(fault)
        return move, self.decision.table.ships[move.ship]

    def aim(self, draft: Json, point: complex) -> Json:
        _, ship = self._mover(draft)
        distance, bearing = polar(point - complex(ship.x, ship.y))
        turn = (round(degrees(bearing)) - ship.heading + 180) % 360 - 180
        return self.write(_within_limits(ship, turn, round(distance, 1)))

    def preview(self, draft: Json) -> Preview:
        move, ship = self._mover(draft)
        if fault := self.fault(move):
            return Preview(draft=draft, answer=draft, fault=fault)
        ghost, start = copy(ship), Pose(ship.x, ship.y, ship.heading)
        ghost.x, ghost.y = ship.destination(move.turn, move.distance)
        ghost.heading = (ship.heading + move.turn) % 360
        leaves = () if on_table(ghost.x, ghost.y) else ("The ship leaves the table for good.",)
        return Preview(
            draft=draft,
            answer=self.write(move),
            notes=(_in_words(move), *leaves),
            ship=ship.id,
            path=(start, Pose(ghost.x, ghost.y, ghost.heading)),
            laid=1,
            arcs=arcs_of(ship),
            reach=Reach(at=start, width=2 * ship.sharpest_turn, radius=ship.longest_move),
            targets=() if leaves else self._targets(ghost),
            steps=tuple(self._nudges(ship, move)),
        )

    def _targets(self, ghost: Warship) -> tuple[Target, ...]:
        table, shots = self.decision.table, dict[str, list[str]]()
        for gun in ghost.guns:
            for enemy, distance in table.targets(ghost, gun).items():
                needs = hits_on(ghost, gun, table.ships[enemy], distance, evaded=False)
                shots.setdefault(enemy, []).append(f"{gun.name} on {needs}+")
        return tuple(Target(enemy, ", ".join(guns)) for enemy, guns in shots.items())

    def _nudges(self, ship: Warship, move: Move) -> Iterator[Step]:
        for label, group, turn, run in (
            (f"Port {NUDGE}°", "Turn", NUDGE, 0),
            (f"Starboard {NUDGE}°", "Turn", -NUDGE, 0),
            ("1″ shorter", "Run", 0, -1),
            ("1″ longer", "Run", 0, 1),
        ):
            wanted = Move(ship.id, move.turn + turn, max(0, move.distance + run))
            allowed = _within_limits(ship, wanted.turn, wanted.distance)
            fault = (self.fault(wanted) or "The ship stays where it is.") if allowed == move else ""
            yield Step(label=label, group=group, draft=self.write(allowed), fault=fault)


def _within_limits(ship: Warship, turn: int, distance: float) -> Move:
    most = ship.sharpest_turn
    return Move(ship.id, max(-most, min(most, turn)), round(min(distance, ship.longest_move), 1))


def _briefly(damage: Fraction, destroy: Fraction) -> str:
    """A kill of under 1% goes unsaid, so that a whole volley fits on a phone."""
    notable = destroy >= Fraction(1, 100)
    return percent(damage) + f" ({percent(destroy)} to destroy)" * notable


def _in_words(move: Move) -> str:
    if not move.turn:
        return f"{move.distance:g}″ straight ahead"
    way = "port" if move.turn > 0 else "starboard"
    return f"{abs(move.turn)}° to {way}, then {move.distance:g}″"
