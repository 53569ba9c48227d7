"""How the computer commander steers: towards an enemy, into a zone, or off the table."""

from math import atan2, ceil, degrees

from battles.engine.woehammer.decisions import Move
from battles.engine.woehammer.hulls import FORE, PORT, STARBOARD
from battles.engine.woehammer.ships import COMPASS, Warship
from battles.engine.woehammer.space import MINES, touches
from battles.engine.woehammer.table import Contact, Zone

PRESENT = {FORE: 0, PORT: 55, STARBOARD: -55}
"""Where to hold an enemy to bring each arc to bear. A beam is shown at a slant, to keep closing."""
EASE = {FORE: 10, PORT: 9, STARBOARD: 9}
"""How readily each arc is brought to bear while closing. No ship fights stern first by choice."""
MOST_SLANT = 60
"""A course further than this off its mark gains too little to be worth running."""
LOOK_AHEAD = 14
"""A ship steers round the hazards that lie within this many inches."""
SWERVES = range(10, 100, 10)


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


def way_round(ship: Warship, place: complex) -> int:
    """Give the bearing nearest to that of a place on which no hazard lies just ahead."""
    mark, look = bearing(ship, place.real, place.imag), min(abs(place - ship.place), LOOK_AHEAD)
    hazards = [
        piece
        for piece in ship.space.hazards
        if piece.radius < abs(piece.centre - ship.place) <= piece.radius + look
        and not touches(piece, place, place)
    ]

    def is_clear(turn: int) -> bool:
        end = ship.place + look * complex(*COMPASS[(ship.heading + turn) % 360])
        return not any(touches(piece, ship.place, end) for piece in hazards)

    if not hazards or is_clear(mark):
        return mark
    # The side towards which the bow already points is tried first, so that a ship does not dither.
    side = 1 if mark <= 0 else -1
    turns = (_shortest(mark + way * swerve) for swerve in SWERVES for way in (side, -side))
    return next(filter(is_clear, turns), mark)


def _safe_run(ship: Warship, turn: int, distance: float, goal: complex | None) -> float:
    """Shorten a run that terrain would attack, unless the ship or its goal lies in the mines."""
    if not ship.dangers(turn, distance):
        return distance
    ends = (ship.place,) if goal is None else (ship.place, goal)
    mines = (piece for piece in ship.space.hazards if piece.kind == MINES)
    if any(touches(piece, end, end) for piece in mines for end in ends):
        return distance
    shorter = range(ceil(distance) - 1, 0, -1)
    safe = next((inches for inches in shorter if not ship.dangers(turn, inches)), 0)
    is_stuck = goal is not None and not safe and not turn and ship.sharpest_turn
    return distance if is_stuck else safe


def run(
    ship: Warship, turn: int, off_course: int, wanted: float, goal: complex | None = None
) -> Move | None:
    """Turn, and run if that gains ground and stays on the table. None if nothing would change."""
    distance = min(ship.longest_move, int(wanted) + 1) if wanted > 0 else 0
    if abs(off_course) > MOST_SLANT or not ship.space.holds(*ship.destination(turn, distance)):
        distance = 0
    would_overshoot = ship.abilities and wanted < 1.25 * distance and ship.runs_on(turn, distance)
    if would_overshoot:
        distance -= 0.5
    if distance and ship.space.hazards:
        distance = _safe_run(ship, turn, distance, goal)
    return Move(ship.id, turn, distance) if turn or distance else None


def engage(ship: Warship, battery: Battery, quarry: Contact, standoff: float) -> Move | None:
    """Close to this range, and show the enemy the ship's strongest arc."""
    enemy, distance, arc = quarry
    gap = distance - standoff
    if gap <= 0 and arc in battery.best_arcs:
        return None
    turn = mark = bearing(ship, enemy.x, enemy.y)
    reach = ship.longest_move
    can_fire_after_moving = distance - reach <= battery.longest and not ship.has_fired
    if gap <= reach or can_fire_after_moving:
        turn = min((_shortest(mark - PRESENT[arc]) for arc in battery.best_arcs), key=abs)
    if gap > 0 and ship.space.hazards and (clear := way_round(ship, enemy.place)) != mark:
        turn = mark = clear
    turn = limited(ship, turn)
    slant = mark - turn
    return run(ship, turn, slant, gap * 1.5 if abs(slant) > 30 else gap)


def approach(ship: Warship, zone: Zone) -> Move | None:
    mark = bearing(ship, zone.x, zone.y)
    turn = limited(ship, mark)
    return run(ship, turn, mark - turn, zone.gap(ship) + 1)


def flee(ship: Warship) -> Move | None:
    """Make for the edge that takes the fewest moves to cross."""
    if not ship.longest_move:
        return None
    size = ship.space.size
    edges = {0: size.width - ship.x, 90: size.height - ship.y, 180: ship.x, 270: ship.y}

    def moves(heading: int) -> float:
        turns = abs(_shortest(heading - ship.heading)) / (ship.sharpest_turn or 1)
        return turns + edges[heading] / ship.longest_move

    turn = limited(ship, _shortest(min(edges, key=moves) - ship.heading))
    return Move(ship.id, turn, ship.longest_move)
