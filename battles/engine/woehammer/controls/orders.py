"""The question that a round asks again and again: which order comes next."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from battles.engine.core.fleet import OPPONENT
from battles.engine.core.matches.prompts import (
    Json,
    Offer,
    Preview,
    counted,
    exactly,
    odds_in_words,
    percent,
)
from battles.engine.core.matches.questions import PASS, Question, shaped
from battles.engine.woehammer.captains import two_dice_reach
from battles.engine.woehammer.controls.gunnery import chances
from battles.engine.woehammer.controls.steering import Steering, as_json, can_move, in_words
from battles.engine.woehammer.decisions import (
    Fire,
    GiveOrder,
    Move,
    MoveAndFire,
    MoveTogether,
    Orders,
    Repair,
)
from battles.engine.woehammer.odds import chance_through
from battles.engine.woehammer.repairs import repair_dice
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.shooting import Shot
from battles.engine.woehammer.systems import SYSTEM_NAMES
from battles.engine.woehammer.tactics import Tactics

FLEET = "The whole fleet"


class OrderQuestion(Question[GiveOrder]):
    kind, rule, control, confirm = "give_order", "WH3", "path", "Give the order"

    def prompt(self) -> str:
        return "What is your next order?"

    def notes(self) -> Iterator[str]:
        orders, side = self.decision.table.orders, self.decision.side
        yield f"{counted(orders[side], 'order')} left. The enemy has {orders[OPPONENT[side]]}."
        if any(ship.has_initiative for ship in self._ready()):
            yield "You have the initiative: +1 to hit until an order fails."

    def write(self, answer: Orders | None) -> Json:
        return PASS if answer is None else as_json(answer)

    def read(self, data: Json) -> Orders | None:
        if data == PASS:
            return None
        return shaped(data, Orders, "an order")  # type: ignore[arg-type]

    def _ready(self) -> list[Warship]:
        return [ship for ship in self.decision.table.fleets[self.decision.side] if ship.orders_left]

    @cached_property
    def _tactics(self) -> Tactics:
        """The orders that take one tap pick their course and target by the fleet's doctrine."""
        return Tactics(self.decision.side, self.decision.table.doctrines[self.decision.side])

    @cached_property
    def _advance(self) -> MoveTogether | None:
        return self._tactics.advance(self.decision.table)

    def listed(self) -> list[Orders | None]:
        orders: list[Orders | None] = []
        for ship in self._ready():
            orders += self._attacks(ship)
            if can_move(ship):
                orders.append(Move(ship.id, 0, float(ship.longest_move)))
            orders.append(self._for_the_mission(ship))
            orders += (Repair(ship.id, system) for system in SYSTEM_NAMES if ship.damage[system])
        if self.decision.table.house.joint_orders:
            orders += self._advance, self._in_formation()
        return [
            *(order for order in dict.fromkeys(orders) if order and not self.fault(order)),
            None,
        ]

    def _attacks(self, ship: Warship) -> list[Orders | None]:
        table = self.decision.table
        if not table.house.joint_orders:
            return [Fire(ship.id)]
        has_choice = len({enemy for gun in ship.guns for enemy in table.targets(ship, gun)}) > 1
        return [
            self._tactics.volley(table, ship),
            self._tactics.attack_run(table, ship),
            Fire(ship.id) if has_choice else None,
        ]

    def _for_the_mission(self, ship: Warship) -> Orders | None:
        """Offer the commander's course to a goal, unless the plain move ahead already is that."""
        table = self.decision.table
        order = self._tactics.course(table, ship) if self._tactics.travelling(table, ship) else None
        return None if order == Move(ship.id, 0, ship.longest_move) else order

    def _in_formation(self) -> MoveTogether | None:
        """Send as many ships as there are orders for straight ahead, at the slowest one's speed."""
        ships = [ship for ship in self._ready() if ship.longest_move]
        del ships[self.decision.table.orders[self.decision.side] :]
        if len(ships) < 2:
            return None
        pace = float(min(ship.longest_move for ship in ships))
        return MoveTogether(tuple(Move(ship.id, 0, pace) for ship in ships))

    def spread(self) -> list[Move]:
        return [
            Move(ship.id, way * ship.sharpest_turn, float(ship.longest_move))
            for ship in self._ready()
            if ship.sharpest_turn
            for way in (1, -1)
        ]

    def offer(self, answer: Orders | None) -> Offer:
        if answer is None:
            return Offer(
                answer=PASS, label="No more orders", detail="Until next round", group=FLEET
            )
        if isinstance(answer, MoveTogether):
            return self._joint_move(answer)
        ship = self.decision.table.ships[answer.ship]
        obeys = two_dice_reach(ship.command)
        offer = Offer(
            answer=self.write(answer),
            label="Move",
            odds=exactly(obey=obeys),
            ship=ship.id,
            fires=isinstance(answer, Fire | MoveAndFire),
            group=f"{self.names[ship.id]} {'has fired, and ' * ship.has_fired}can take "
            f"{counted(ship.orders_left, 'order')}: {percent(obeys)} to obey",
        )
        if isinstance(answer, Fire):
            return self._fire(offer, ship, answer.target)
        if isinstance(answer, MoveAndFire):
            volley = self._broadside(ship.after_move(answer.turn, answer.distance), answer.target)
            detail = (
                f"Moves {answer.distance:g}″. {volley}" if answer.distance else f"Turns. {volley}"
            )
            return replace(offer, label=f"Move and fire{self._at(answer.target)}", detail=detail)
        if isinstance(answer, Repair):
            dice = repair_dice(ship, self.decision.table.house)
            mends = odds_in_words(mend=1 - Fraction(ship.repairs_on - 1, 6) ** dice)
            if dice > 1:
                mends = f"{dice} dice, here first. {mends}"
            label = f"Repair {SYSTEM_NAMES[answer.system].lower()}"
            return replace(offer, label=label, detail=mends)
        if answer == self._for_the_mission(ship):
            return replace(offer, label="Make for the objective", detail=in_words(answer))
        return replace(offer, detail=in_words(answer), draft=offer.answer)

    def _at(self, target: str) -> str:
        return f" at {self.names[target]}" if target else ""

    def _fire(self, offer: Offer, ship: Warship, target: str) -> Offer:
        if target:
            return replace(
                offer, label=f"Fire{self._at(target)}", detail=self._broadside(ship, target)
            )
        if self.decision.table.house.joint_orders:
            return replace(offer, label="Pick targets", detail="Fire, aiming each weapon")
        return replace(offer, label="Fire", detail=self._volley(ship))

    def _joint_move(self, answer: MoveTogether) -> Offer:
        written, cost = self.write(answer), counted(len(answer.moves), "order")
        if answer != self._advance:
            detail = "You steer them"
            return Offer(
                answer=written, label="Move together", detail=detail, group=FLEET, draft=written
            )
        names = [self.names[move.ship] for move in answer.moves]
        detail = f"{cost}: {', '.join(names)}"
        return Offer(answer=written, label="Advance together", detail=detail, group=FLEET)

    def _broadside(self, ship: Warship, target: str) -> str:
        """Sum up all that can fire at one enemy, so briefly that every order fits on a phone."""
        table = self.decision.table
        shots = [
            Shot(ship, gun, table.ships[target], ranges[target])
            for gun in ship.guns
            if target in (ranges := table.targets(ship, gun))
        ]
        return f"{counted(len(shots), 'weapon')}: {percent(chance_through(shots))} to get a hit in"

    def _volley(self, ship: Warship) -> str:
        """Give each weapon's odds against its nearest target. It is aimed afterwards."""
        table, shots = self.decision.table, dict[str, list[str]]()
        for gun in ship.guns:
            if ranges := table.targets(ship, gun):
                nearest = min(ranges, key=ranges.__getitem__)
                odds = chances(ship, gun, table.ships[nearest], ranges[nearest])
                target = self.names[nearest] + (" (or pick another)" if len(ranges) > 1 else "")
                shots.setdefault(target, []).append(f"{gun.name} {_briefly(**odds)}")
        return " ".join(f"To damage {target}: {', '.join(guns)}." for target, guns in shots.items())

    def aim(self, draft: Json, point: complex) -> Json:
        return Steering(self, draft).towards(point)

    def preview(self, draft: Json) -> Preview:
        return Steering(self, draft).preview()


def _briefly(damage: Fraction, destroy: Fraction) -> str:
    """A kill of under 1% goes unsaid, so that a whole volley fits on a phone."""
    notable = destroy >= Fraction(1, 100)
    return percent(damage) + f" ({percent(destroy)} to destroy)" * notable
