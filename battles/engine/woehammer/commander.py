"""The `standard` commander. It sees only the table, and its dice are its own."""

from collections.abc import Iterator
from typing import Any

from battles.engine.core.decisions import Decision
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import Doctrine, Side
from battles.engine.woehammer import helm
from battles.engine.woehammer.decisions import (
    Aim,
    Bid,
    Deploy,
    Fire,
    GiveOrder,
    Order,
    PickSystem,
    Repair,
)
from battles.engine.woehammer.deployment import in_line
from battles.engine.woehammer.ships import ORDERS_A_ROUND, Warship
from battles.engine.woehammer.shooting import hits_on, saves_on
from battles.engine.woehammer.systems import (
    FAILED,
    NAVIGATION,
    PROPULSION,
    SHIELDS,
    TRANSPORTED,
    WEAPONS,
    deadliest,
)
from battles.engine.woehammer.table import Contact, Table, Zone

STANDOFF = {"cautious": 1.4, "balanced": 0.9, "reckless": 0.5}
"""The range at which to fight, as a share of effective range."""
DEPTH = {"cautious": 7, "balanced": 10, "reckless": 12}
"""How many inches in from its edge to form the line, when players deploy."""
BOLDNESS = {"cautious": 0, "balanced": 1, "reckless": 2}
"""The most orders to bid that the fleet could have used."""
REPAIRS = (WEAPONS, SHIELDS, NAVIGATION, PROPULSION, TRANSPORTED)
"""The order in which to mend systems that are equally damaged."""
GOOD_SHOT = 0.65
"""The share of its best volley that a ship fires at once, without moving first."""


class Admiral:
    def __init__(self, side: Side, doctrine: Doctrine, dice: Dice) -> None:
        self.side, self.doctrine, self.dice = side, doctrine, dice
        self._batteries: dict[tuple[str, int, int], helm.Battery] = {}
        self._round = 0
        self._plan: Iterator[Order] = iter(())

    def answer(self, decision: Decision[Any]) -> object:
        if type(decision) is GiveOrder:
            if decision.table.round != self._round:
                self._round, self._plan = decision.table.round, self._orders(decision.table)
            return next(self._plan, None)
        if type(decision) is Aim:
            return self._aim(decision)
        if type(decision) is PickSystem:
            return pick_system(decision.table, decision.target)
        if type(decision) is Deploy:
            return in_line(decision.table, decision.ship, DEPTH[self.doctrine.aggression])
        assert isinstance(decision, Bid)
        return self._bid(decision.table)

    def _battery(self, ship: Warship) -> helm.Battery:
        key = ship.id, ship.troops, len(ship.guns)
        if key not in self._batteries:
            self._batteries[key] = helm.Battery(ship)
        return self._batteries[key]

    def _bid(self, table: Table) -> int:
        """Nothing until there is a shot to take; then all that is spare, and perhaps more."""
        fleet, orders = table.fleets[self.side], table.orders[self.side]
        if not any(self._threatens(table, ship) for ship in fleet):
            return 0
        spare = max(0, orders - ORDERS_A_ROUND * len(fleet))
        extra = self.dice.between(0, BOLDNESS[self.doctrine.aggression])
        return max(0, min(max(1, spare + extra), orders - len(fleet) - 1))

    def _threatens(self, table: Table, ship: Warship) -> bool:
        """Whether one move could bring an enemy within effective range."""
        threat = self._battery(ship).reach + ship.longest_move
        return any(distance <= threat for _, distance, _ in table.contacts(ship))

    def _orders(self, table: Table) -> Iterator[Order]:
        """A round's orders, the most urgent first. Each is chosen as the table then stands."""
        fleet = sorted(table.fleets[self.side], key=lambda ship: -self._battery(ship).dice)
        for step in (self._open_fire, self._line_up, self._tend, self._tend):
            for ship in fleet:
                if ship.orders_left and ship.in_play:
                    yield from step(table, ship)

    def _open_fire(self, table: Table, ship: Warship) -> Iterator[Order]:
        """Take the shots that are good already. When orders are short, any shot is."""
        short = table.orders[self.side] <= len(table.fleets[self.side])
        if not self._withdrawing(table, ship) and (short or self._well_placed(table, ship)):
            yield from _shoot(table, ship)

    def _line_up(self, table: Table, ship: Warship) -> Iterator[Order]:
        """Spend one order on a better shot, and the other on taking it."""
        if ship.has_fired or self._withdrawing(table, ship):
            return
        if ship.damage[WEAPONS] == FAILED:
            yield Repair(ship.id, WEAPONS)
        elif order := self._attack_course(table, ship) or _repair(ship):
            yield order
        yield from _shoot(table, ship)

    def _tend(self, table: Table, ship: Warship) -> Iterator[Order]:
        """Use an order that no shot needs."""
        order: Order | None
        if self._withdrawing(table, ship):
            order = helm.flee(ship) or Repair(ship.id, PROPULSION)
        elif self._needs_repair(ship):
            order = _repair(ship) or self._course(table, ship)
        else:
            order = self._course(table, ship) or _repair(ship)
        if order:
            yield order

    def _well_placed(self, table: Table, ship: Warship) -> bool:
        """Whether most of the ship's dice have as good a shot as one move could give them."""
        dice, move = 0, ship.longest_move
        contacts = table.contacts(ship)
        nearest = min((distance for _, distance, _ in contacts), default=0)
        for gun in ship.guns:
            settles = gun.effect.long_shot > 0 or nearest - move > gun.reach
            for enemy, distance, arc in contacts:
                reach = gun.longest if settles else gun.reach - max(0, enemy.effect.shroud)
                if distance <= reach and arc in gun.arcs:
                    dice += gun.firepower
                    break
        return dice >= GOOD_SHOT * self._battery(ship).dice

    def _needs_repair(self, ship: Warship) -> bool:
        """Whether mending comes before moving."""
        if self.doctrine.aggression == "reckless":
            return ship.crippled
        if self.doctrine.aggression == "cautious":
            return ship.damaged
        return ship.crippled or bool(ship.damage[WEAPONS] or ship.damage[SHIELDS])

    def _course(self, table: Table, ship: Warship) -> Order | None:
        """Make for a landing zone if there are troops to land, and otherwise for the enemy."""
        zone = _drop_zone(table, ship)
        if zone and zone.gap(ship) > 0:
            return helm.approach(ship, zone) or _unjam(ship)
        return self._attack_course(table, ship)

    def _attack_course(self, table: Table, ship: Warship) -> Order | None:
        """Close on the most tempting enemy. A ship that is landing troops only turns."""
        battery, contacts = self._battery(ship), table.contacts(ship)
        if not contacts or not battery.dice:
            return None
        enemy, distance, _ = quarry = max(contacts, key=self._lure)
        wanted = battery.reach * STANDOFF[self.doctrine.aggression] - max(0, enemy.effect.shroud)
        standoff = max(2, min(wanted, battery.longest - 1))
        if (zone := _drop_zone(table, ship)) and zone.gap(ship) <= 0:
            standoff = distance
        move = helm.engage(ship, battery, quarry, standoff)
        return move if move or table.has_target(ship) else _unjam(ship)

    def _withdrawing(self, table: Table, ship: Warship) -> bool:
        if self.doctrine.withdraw == "crippled":
            return ship.crippled
        if self.doctrine.withdraw == "half":
            started = sum(other.side == self.side for other in table.ships.values())
            return 2 * len(table.fleets[self.side]) <= started
        return False

    def _priority(self, enemy: Warship, distance: float) -> float:
        """How much the doctrine wants this enemy hit."""
        match self.doctrine.target:
            case "nearest":
                return 1 / (1 + distance)
            case "weakest":
                return 1 + sum(enemy.damage.values()) - enemy.margin / 5
            case "costliest":
                return enemy.points
        return enemy.points / (enemy.margin + enemy.screens + 1)

    def _lure(self, contact: Contact) -> float:
        enemy, distance, _ = contact
        return self._priority(enemy, distance) * (6 - enemy.armour) / (distance + 6) ** 2

    def _aim(self, aim: Aim) -> str:
        def worth(target: str) -> tuple[float, float]:
            enemy, distance = aim.table.ships[target], aim.ranges[target]
            hits = 7 - hits_on(aim.ship, aim.gun, enemy, distance, enemy.evades_on <= 7)
            harm = hits * (saves_on(aim.ship, aim.gun, enemy, distance) - 1)
            priority = self._priority(enemy, distance)
            return (priority * harm, -distance) if by_odds else (priority, harm)

        by_odds = self.doctrine.target == "best"
        return max(aim.options, key=worth)


def pick_system(table: Table, target: Warship) -> str:
    """W2: finish the ship if one hit will; else stop its landing, or silence its guns."""
    damage = target.damage
    if target.margin > 1:
        firepower = sum(gun.firepower for gun in target.guns)
        can_land_troops = damage[TRANSPORTED] < FAILED and table.zones
        if can_land_troops and target.troops * target.morale > firepower:
            return TRANSPORTED
        best_to_disarm = damage[WEAPONS] == 1 or not target.damaged
        if firepower and best_to_disarm:
            return WEAPONS
    return deadliest(damage)


def _shoot(table: Table, ship: Warship) -> Iterator[Fire]:
    """Order a ship to fire, and again if the order fails."""
    while ship.in_play and ship.orders_left and ship.can_fire and table.has_target(ship):
        yield Fire(ship.id)


def _drop_zone(table: Table, ship: Warship) -> Zone | None:
    has_willing_troops = ship.troops and ship.morale
    if not (table.zones and has_willing_troops):
        return None
    return min(table.zones, key=lambda zone: zone.gap(ship))


def _repair(ship: Warship) -> Repair | None:
    return Repair(ship.id, max(REPAIRS, key=ship.damage.__getitem__)) if ship.damaged else None


def _unjam(ship: Warship) -> Repair | None:
    """The repair that lets a ship go where it cannot."""
    if ship.damage[PROPULSION] == FAILED:
        return Repair(ship.id, PROPULSION)
    return Repair(ship.id, NAVIGATION) if ship.damage[NAVIGATION] else None
