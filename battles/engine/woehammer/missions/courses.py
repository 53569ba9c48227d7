"""How the computer commander makes for a mission's goals."""

from math import cos, radians

from battles.engine.core.missions.goals import Goal
from battles.engine.woehammer import helm
from battles.engine.woehammer.decisions import Move
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.table import Table

STATION = 9
"""A guard keeps within this many inches of its ward."""
WAITING_ROOM = 6
"""A ship waits this many inches from an edge by which it may not leave yet."""
DANGER = 26
"""A ship that must stay alive and cannot fight runs from an enemy that is this near."""
OUTWARDS = {"east": 1, "north": 1j, "west": -1, "south": -1j}


def must_travel(table: Table, ship: Warship, goal: Goal) -> bool:
    """Whether the ship has to get somewhere, as opposed to fighting from where it is."""
    away = abs(goal.place - ship.place)
    is_open = table.round >= goal.round
    if goal.kind == "exit":
        return is_open or away > WAITING_ROOM
    if goal.kind == "go":
        return is_open or away > goal.radius
    return goal.kind == "hold" and away > goal.radius


def travel(table: Table, ship: Warship, goal: Goal) -> Move | None:
    """Give the move that brings a ship nearest to its zone or its edge."""
    if goal.kind != "exit":
        is_there = abs(goal.place - ship.place) <= goal.radius
        # Only a ship that ends a move in a zone does its errand, so one that is there stands fast.
        return Move(ship.id, 0, 0) if is_there else make_for(ship, goal.place, goal.radius / 2)
    if table.round < goal.round:
        return make_for(ship, goal.place, WAITING_ROOM - 1)
    beyond = goal.place + OUTWARDS[goal.edge] * 2 * ship.speed
    turn = helm.limited(ship, helm.way_round(ship, beyond))
    x, y = ship.destination(turn, ship.longest_move)
    leaves = not ship.space.holds(x, y) and ship.space.size.edge_beyond(complex(x, y)) == goal.edge
    if leaves:
        return Move(ship.id, turn, ship.longest_move)
    return make_for(ship, beyond, 0)


def make_for(ship: Warship, place: complex, short: float) -> Move | None:
    """Head for a place, and stop so many inches short of it."""
    mark = helm.way_round(ship, place)
    turn = helm.limited(ship, mark)
    wanted = round(abs(place - ship.place) * cos(radians(mark - turn)) - short, 3)
    return helm.run(ship, turn, mark - turn, wanted, place)


def run_away(table: Table, ship: Warship) -> Move | None:
    """Take the course that ends furthest from the nearest enemy, if one is near."""
    enemies = [enemy.place for enemy, distance, _ in table.contacts(ship) if distance <= DANGER]
    if not enemies:
        return None
    most = ship.sharpest_turn
    moves = (helm.run(ship, turn, 0, ship.longest_move) for turn in (0, most, -most))

    def room(move: Move) -> float:
        end = complex(*ship.destination(move.turn, move.distance))
        return round(min(abs(enemy - end) for enemy in enemies), 3)

    return max(filter(None, moves), key=room, default=None)
