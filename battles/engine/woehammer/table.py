"""Everything that both players can see. It holds no dice and no bids."""

from collections.abc import Iterable, Mapping
from math import sqrt
from typing import NamedTuple

from battles.engine.core.fleet import OPPONENT, SIDES, Doctrine, Side
from battles.engine.core.missions.goals import Goal, Goals
from battles.engine.woehammer.house import HouseRules
from battles.engine.woehammer.hulls import AFT, FORE, PORT, STARBOARD
from battles.engine.woehammer.ships import COMPASS, Gun, Warship
from battles.engine.woehammer.space import VEIL

UNSEEN = "unseen"
"""WH12: an enemy that a nebula hides lies in this arc, which no weapon covers."""
DEPLOYMENT_DEPTH = 12
"""WH2: how far from its own edge a player may deploy a ship."""

Contact = tuple[Warship, float, str]
"""An enemy, its range, and the arc that it lies in."""


class Zone(NamedTuple):
    x: float
    y: float
    radius: float

    def gap(self, ship: Warship) -> float:
        """WH8: how much nearer a ship must come to land its troops here."""
        dx, dy = self.x - ship.x, self.y - ship.y
        return sqrt(dx * dx + dy * dy) - self.radius - ship.effect.drop


def sweep(ship: Warship, enemies: Iterable[Warship]) -> list[Contact]:
    east, north = COMPASS[ship.heading]
    contacts = []
    for enemy in enemies:
        dx, dy = enemy.x - ship.x, enemy.y - ship.y
        ahead, to_port = dx * east + dy * north, dy * east - dx * north
        distance = sqrt(dx * dx + dy * dy)
        if (ship.veiled or enemy.veiled) and distance > VEIL:
            arc = UNSEEN
        elif abs(ahead) >= abs(to_port):
            arc = FORE if ahead >= 0 else AFT
        else:
            arc = PORT if to_port > 0 else STARBOARD
        contacts.append((enemy, distance, arc))
    return contacts


class Table:
    def __init__(
        self,
        house: HouseRules,
        ships: Iterable[Warship],
        doctrines: Mapping[Side, Doctrine],
        rounds: int,
        zones: Iterable[Zone] = (),
    ) -> None:
        self.house, self.doctrines = house, doctrines
        self.ships = {ship.id: ship for ship in ships}
        """Every ship, in play or not."""
        self.fleets = {side: [s for s in self.ships.values() if s.side == side] for side in SIDES}
        """The ships still in play."""
        self.has_abilities = any(ship.abilities for ship in self.ships.values())
        self.zones = tuple(zones)
        self.round, self.last_round = 0, rounds
        self.orders: dict[Side, int] = {"a": 0, "b": 0}
        self.landed: dict[Side, int] = {"a": 0, "b": 0}
        """Companies landed, each counted by its level of morale."""
        self.gone: dict[Side, int] = {"a": 0, "b": 0}
        """This many ships of each side have left the table."""
        self.goals: Goals | None = None
        """In a mission, these say what each ship should do for it."""
        self._contacts: dict[Warship, list[Contact]] = {}

    def begin_mission(self, goals: Goals) -> None:
        """WH11: every ship waits off the table until the referee brings it on."""
        self.goals = goals
        for ship in self.in_play():
            ship.in_play = False
        self.fleets = {side: [] for side in SIDES}

    def bring_on(self, ship: Warship) -> None:
        ship.in_play = True
        self.fleets[ship.side][:] = (
            s for s in self.ships.values() if s.in_play and s.side == ship.side
        )

    def goal(self, ship: Warship) -> Goal | None:
        return self.goals.of(ship.id) if self.goals else None

    def in_play(self) -> list[Warship]:
        return self.fleets["a"] + self.fleets["b"]

    def set_initiative(self, side: Side, held: bool) -> None:
        for ship in self.fleets[side]:
            ship.has_initiative = held

    def place(self, ship: Warship, x: float, y: float, heading: int) -> None:
        ship.put(x, y, heading)
        self._contacts.clear()

    def remove(self, ship: Warship) -> None:
        ship.in_play = False
        self.fleets[ship.side].remove(ship)
        self.gone[ship.side] += 1
        self._contacts.clear()

    def contacts(self, ship: Warship) -> list[Contact]:
        """Every enemy as this ship sees it. The answers are kept until a ship moves or leaves."""
        if ship not in self._contacts:
            self._contacts[ship] = sweep(ship, self.fleets[OPPONENT[ship.side]])
        return self._contacts[ship]

    def targets(self, ship: Warship, gun: Gun) -> dict[str, float]:
        """WH4: the range to each enemy that this weapon could fire at now, by id."""
        if gun.loaded_on > self.round:
            return {}
        arcs, longest = gun.arcs, gun.longest
        return {e.id: far for e, far, arc in self.contacts(ship) if far <= longest and arc in arcs}

    def has_target(self, ship: Warship) -> bool:
        for gun in ship.guns:
            if gun.loaded_on <= self.round:
                for _, distance, arc in self.contacts(ship):
                    if distance <= gun.longest and arc in gun.arcs:
                        return True
        return False
