"""How the computer commander steers: towards an enemy, into a zone, or off the table."""

from math import atan2, degrees

from battles.engine.woehammer.decisions import Move
from battles.engine.woehammer.hulls import FORE, PORT, STARBOARD
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.table import SIZE, Contact, Zone, on_table

PRESENT = {FORE: 0, PORT: 55, STARBOARD: -55}
"""Where to hold an enemy to bring each arc to bear. A beam is shown at a slant, to keep closing."""
EASE = {FORE: 10, PORT: 9, STARBOARD: 9}
"""How readily each arc is brought to bear while closing. No ship fights stern first by choice."""
MOST_SLANT = 60
"""A course further than this off its mark gains too little to be worth running."""


class Battery:
    """What a ship's weapons add up to, and so how it likes to fight."""

    __slots__ = ("best_arcs", "dice", "longest", "reach")

    def __init__(self, ship: Warship) -> None:
        weights = {
            arc: ease * sum(gun.firepower for gun in ship.guns if arc in gun.arcs)
            for arc, ease in EASE.items()
        }
        self.best_arcs = [arc for arc in EASE if weights[arc] == max(weights.values())]
        main = [gun for gun in ship.guns if self.best_arcs[0] in gun.arcs]
        self.dice = sum(gun.firepower for gun in main)
        self.reach = sum(gun.reach * gun.firepower for gun in main) / (self.dice or 1)
        self.longest = min((gun.longest for gun in main), default=0)


def _shortest(angle: int) -> int:
    return (angle + 180) % 360 - 180


def bearing(ship: Warship, x: float, y: float) -> int:
    """Whole degrees to port of the bow."""
    return _shortest(round(degrees(atan2(y - ship.y, x - ship.x))) - ship.heading)


def limited(ship: Warship, turn: int) -> int:
    most = ship.sharpest_turn
    return max(-most, min(most, turn))


def _run(ship: Warship, turn: int, off_course: int, wanted: float) -> Move | None:
    """Turn, and run if that gains ground and stays on the table. None if nothing would change."""
    distance = min(ship.longest_move, int(wanted) + 1) if wanted > 0 else 0
    if abs(off_course) > MOST_SLANT or not on_table(*ship.destination(turn, distance)):
        distance = 0
    return Move(ship.id, turn, distance) if turn or distance else None


def engage(ship: Warship, battery: Battery, quarry: Contact, standoff: float) -> Move | None:
    """Close to this range, and show the enemy the ship's strongest arc."""
    enemy, distance, arc = quarry
    gap = distance - standoff
    if gap <= 0 and arc in battery.best_arcs:
        return None
    turn = mark = bearing(ship, enemy.x, enemy.y)
    run = ship.longest_move
    can_fire_after_moving = distance - run <= battery.longest and not ship.has_fired
    if gap <= run or can_fire_after_moving:
        turn = min((_shortest(mark - PRESENT[arc]) for arc in battery.best_arcs), key=abs)
    turn = limited(ship, turn)
    slant = mark - turn
    return _run(ship, turn, slant, gap * 1.5 if abs(slant) > 30 else gap)


def approach(ship: Warship, zone: Zone) -> Move | None:
    mark = bearing(ship, zone.x, zone.y)
    turn = limited(ship, mark)
    return _run(ship, turn, mark - turn, zone.gap(ship) + 1)


def flee(ship: Warship) -> Move | None:
    """Make for the edge that takes the fewest moves to cross."""
    if not ship.longest_move:
        return None
    edges = {0: SIZE - ship.x, 90: SIZE - ship.y, 180: ship.x, 270: ship.y}

    def moves(heading: int) -> float:
        turns = abs(_shortest(heading - ship.heading)) / (ship.sharpest_turn or 1)
        return turns + edges[heading] / ship.longest_move

    turn = limited(ship, _shortest(min(edges, key=moves) - ship.heading))
    return Move(ship.id, turn, ship.longest_move)
