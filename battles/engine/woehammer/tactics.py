"""What is best for one ship under a doctrine. The commander and the one-tap orders share it."""

from battles.engine.core.fleet import Doctrine, Side
from battles.engine.core.missions.goals import Goal
from battles.engine.woehammer import helm
from battles.engine.woehammer.decisions import (
    Aim,
    Fire,
    Move,
    MoveAndFire,
    MoveTogether,
    Order,
    Repair,
)
from battles.engine.woehammer.missions import courses
from battles.engine.woehammer.ships import ORDERS_A_ROUND, Gun, Warship
from battles.engine.woehammer.shooting import hits_on, saves_on
from battles.engine.woehammer.space import VEIL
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
REPAIRS = (WEAPONS, SHIELDS, NAVIGATION, PROPULSION, TRANSPORTED)
"""The order in which to mend systems that are equally damaged."""
GOOD_REPAIR = {"cautious": 0.8, "balanced": 1.0, "reckless": 1.5}
"""How many hits a repair order must be expected to mend, for it to be given before any shot."""
GOOD_SHOT = 0.65
"""The share of its best volley that a ship fires at once, without moving first."""


class Tactics:
    def __init__(self, side: Side, doctrine: Doctrine) -> None:
        self.side, self.doctrine = side, doctrine
        self._batteries: dict[tuple[str, int, int], helm.Battery] = {}

    def battery(self, ship: Warship) -> helm.Battery:
        key = ship.id, ship.troops, len(ship.guns)
        if key not in self._batteries:
            self._batteries[key] = helm.Battery(ship)
        return self._batteries[key]

    def heaviest_first(self, table: Table) -> list[Warship]:
        return sorted(table.fleets[self.side], key=lambda ship: -self.battery(ship).dice)

    def volley(self, table: Table, ship: Warship) -> Fire | None:
        """Fire all that bears at the enemy that is most worth it, if there is one."""
        if not ship.can_fire:
            return None
        harm: dict[str, int] = {}
        ranges: dict[str, float] = {}
        for gun in ship.guns:
            for target, distance in table.targets(ship, gun).items():
                dealt = gun.firepower * harm_of(ship, gun, table.ships[target], distance)
                harm[target], ranges[target] = harm.get(target, 0) + dealt, distance
        if not harm:
            return None
        if table.goals and (marked := _marked(table, ship)) in harm:
            return Fire(ship.id, marked)
        best = max(harm, key=lambda t: self._worth(table.ships[t], ranges[t], harm[t]))
        return Fire(ship.id, best)

    def attack_run(self, table: Table, ship: Warship) -> MoveAndFire | None:
        """Move for a better shot and take it, if there are orders for both."""
        has_both = ship.orders_left == ORDERS_A_ROUND and table.orders[self.side] >= 2
        is_free = has_both and ship.can_fire and not self.travelling(table, ship)
        move = self.attack_course(table, ship) if is_free else None
        if not isinstance(move, Move):
            return None
        shot = self.volley(table, ship.after_move(move.turn, move.distance))
        return MoveAndFire(ship.id, move.turn, move.distance, shot.target) if shot else None

    def advance(self, table: Table) -> MoveTogether | None:
        """Move every ship that has somewhere better to be, as far as the orders go."""
        ready = (ship for ship in self.heaviest_first(table) if ship.orders_left)
        wanted = (self.course(table, ship) for ship in ready if not self.withdrawing(table, ship))
        moves = [move for move in wanted if isinstance(move, Move)][: table.orders[self.side]]
        return MoveTogether(tuple(moves)) if len(moves) > 1 else None

    def threatens(self, table: Table, ship: Warship) -> bool:
        """Whether one move could bring an enemy within effective range."""
        threat = self.battery(ship).reach + ship.longest_move
        return any(distance <= threat for _, distance, _ in table.contacts(ship))

    def well_placed(self, table: Table, ship: Warship) -> bool:
        """Whether most of the ship's dice have as good a shot as one move could give them."""
        dice, move = 0, ship.longest_move
        contacts = table.contacts(ship)
        if table.goals and (marked := _marked(table, ship)):
            contacts = [contact for contact in contacts if contact[0].id == marked]
        nearest = min((distance for _, distance, _ in contacts), default=0)
        for gun in ship.guns:
            settles = gun.effect.long_shot > 0 or nearest - move > gun.reach
            for enemy, distance, arc in contacts:
                reach = gun.longest if settles else gun.reach - max(0, enemy.effect.shroud)
                if distance <= reach and arc in gun.arcs:
                    dice += gun.firepower
                    break
        return dice >= GOOD_SHOT * self.battery(ship).dice

    def worth_repairing(self, ship: Warship) -> bool:
        """Whether a repair order should mend enough hits to come before a shot."""
        if not ship.damaged:
            return False
        mends = sum(ship.damage.values()) * (7 - ship.repairs_on) / 6
        return mends >= GOOD_REPAIR[self.doctrine.aggression]

    def needs_repair(self, ship: Warship) -> bool:
        """Whether mending comes before moving."""
        if self.doctrine.aggression == "reckless":
            return ship.crippled
        if self.doctrine.aggression == "cautious":
            return ship.damaged
        return ship.crippled or bool(ship.damage[WEAPONS] or ship.damage[SHIELDS])

    def travelling(self, table: Table, ship: Warship) -> Goal | None:
        """Give the ship's goal in a mission, if it has still to get there."""
        goal = table.goal(ship)
        return goal if goal and courses.must_travel(table, ship, goal) else None

    def course(self, table: Table, ship: Warship) -> Order | None:
        """Make for the mission's goal, or a landing zone with troops, or else for the enemy."""
        if goal := table.goal(ship):
            if courses.must_travel(table, ship, goal):
                return courses.travel(table, ship, goal) or _unjam(ship)
            if goal.kind == "evade" and not ship.guns:
                return courses.run_away(table, ship)
            if goal.kind == "guard" and abs(goal.place - ship.place) > 2 * courses.STATION:
                return courses.make_for(ship, goal.place, courses.STATION) or _unjam(ship)
        zone = drop_zone(table, ship)
        if zone and zone.gap(ship) > 0:
            return helm.approach(ship, zone) or _unjam(ship)
        return self.attack_course(table, ship)

    def attack_course(self, table: Table, ship: Warship) -> Order | None:
        """Close on the most tempting enemy. A ship that must stay where it is only turns."""
        battery, contacts = self.battery(ship), table.contacts(ship)
        if not (contacts and battery.dice and ship.speed):
            return None
        goal = table.goal(ship)
        enemy, distance, _ = quarry = self._quarry(contacts, goal)
        wanted = battery.reach * STANDOFF[self.doctrine.aggression] - max(0, enemy.effect.shroud)
        standoff = max(2, min(wanted, battery.longest - 1))
        if ship.veiled or enemy.veiled:
            standoff = min(standoff, VEIL - 2)
        is_landing = (zone := drop_zone(table, ship)) and zone.gap(ship) <= 0
        if is_landing or (goal and goal.kind not in ("hunt", "guard")):
            standoff = distance
        move = helm.engage(ship, battery, quarry, standoff)
        return move if move or table.has_target(ship) else _unjam(ship)

    def _quarry(self, contacts: list[Contact], goal: Goal | None) -> Contact:
        """A hunter goes for its mark, and a guard for whoever is nearest to its ward."""
        if goal and goal.ship:
            return min(contacts, key=lambda contact: round(abs(contact[0].place - goal.place), 3))
        return max(contacts, key=self._lure)

    def withdrawing(self, table: Table, ship: Warship) -> bool:
        if ship.on_loan:
            return False
        if self.doctrine.withdraw == "crippled":
            return ship.crippled
        if self.doctrine.withdraw == "half":
            started = sum(other.side == self.side for other in table.ships.values())
            return 2 * table.gone[self.side] >= started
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

    def _worth(self, enemy: Warship, distance: float, harm: int) -> tuple[float, float]:
        priority = self._priority(enemy, distance)
        return (priority * harm, -distance) if self.doctrine.target == "best" else (priority, harm)

    def aim(self, aim: Aim) -> str:
        def worth(target: str) -> tuple[float, float]:
            enemy, distance = aim.table.ships[target], aim.ranges[target]
            return self._worth(enemy, distance, harm_of(aim.ship, aim.gun, enemy, distance))

        if aim.table.goals and (marked := _marked(aim.table, aim.ship)) in aim.options:
            return aim.named or marked
        return aim.named or max(aim.options, key=worth)


def _marked(table: Table, ship: Warship) -> str:
    """Give the id of the enemy that the mission sends this ship to hunt, if any."""
    goal = table.goal(ship)
    return goal.ship if goal and goal.kind == "hunt" else ""


def harm_of(ship: Warship, gun: Gun, enemy: Warship, distance: float) -> int:
    """The chance in 36 that one die hits and is not saved."""
    hits = 7 - hits_on(ship, gun, enemy, distance, enemy.evades_on <= 7)
    return hits * (saves_on(ship, gun, enemy, distance) - 1)


def pick_system(table: Table, target: Warship) -> str:
    """W2: finish the ship if one hit will. Else stop its errand or landing, or silence it."""
    damage = target.damage
    if target.margin > 1:
        goal = table.goal(target)
        is_running = goal and goal.kind in ("go", "exit")
        if is_running and damage[PROPULSION] < FAILED:
            return PROPULSION
        firepower = sum(gun.firepower for gun in target.guns)
        can_land_troops = damage[TRANSPORTED] < FAILED and table.zones
        if can_land_troops and target.troops * target.morale > firepower:
            return TRANSPORTED
        best_to_disarm = damage[WEAPONS] == 1 or not target.damaged
        if firepower and best_to_disarm:
            return WEAPONS
    return deadliest(damage)


def drop_zone(table: Table, ship: Warship) -> Zone | None:
    has_willing_troops = ship.troops and ship.morale
    if not (table.zones and has_willing_troops):
        return None
    return min(table.zones, key=lambda zone: zone.gap(ship))


def worst_repair(ship: Warship) -> Repair | None:
    return Repair(ship.id, max(REPAIRS, key=ship.damage.__getitem__)) if ship.damaged else None


def _unjam(ship: Warship) -> Repair | None:
    """The repair that lets a ship go where it cannot."""
    if ship.damage[PROPULSION] == FAILED:
        return Repair(ship.id, PROPULSION)
    return Repair(ship.id, NAVIGATION) if ship.damage[NAVIGATION] else None
