"""The flights that the commander considers: a spread of the legal ones, worked out once."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import floor

from battles.engine.eagles.geometry import FORE, arc_of, direction
from battles.engine.eagles.sticks import GENTLE, NORMAL, REVERSE, SHARP, SLIP, TIGHT, Flight, Stick

Course = tuple[complex, complex, Flight]
"""Where a flight ends and which way it then faces, unpacked for speed, and the flight."""
Feeler = tuple[int, complex, complex]
"""What a flight costs, where it ends and which way it then faces."""

MOST_SPENT = 2
SQUARE = 3


def course(flight: Flight) -> Course:
    return flight.offset, direction(flight.turn), flight


def _bend(sticks: int, way: int) -> list[Stick]:
    return [Stick(NORMAL, 0.0, way * GENTLE)] * sticks


def _plain(length: int) -> Iterator[list[Stick]]:
    yield _bend(length, 0)
    half = length // 2
    for way in (1, -1):
        yield _bend(length, way)
        yield _bend(half, way) + _bend(length - half, 0)
        yield _bend(half, 0) + _bend(length - half, way)
        if length > 2:
            yield _bend(half, way) + _bend(length - half, -way)


def _one_manoeuvre(length: int) -> Iterator[list[Stick]]:
    rest = length - 2
    for way in (1, -1):
        tight = Stick(TIGHT, way * SHARP, way * SHARP)
        yield [tight, *_bend(rest, way)]
        yield [*_bend(rest, way), tight]
        yield [*_bend(rest, 0), tight]
        yield [*_bend(rest, -way), tight]
        yield [Stick(SLIP, way * SHARP, -way * SHARP), *_bend(rest, -way)]


def _two_manoeuvres(length: int) -> Iterator[list[Stick]]:
    rest = length - 4
    for way in (1, -1):
        tight = Stick(TIGHT, way * SHARP, way * SHARP)
        yield [tight, tight, *_bend(rest, way)]
        yield [*_bend(rest, 0), tight, tight]
        yield [Stick(SLIP, way * SHARP, -way * SHARP), *_bend(rest, 0), tight]


def _flights(speed: int) -> Iterator[Flight]:
    shapes = (_plain, _one_manoeuvre, _two_manoeuvres)
    for manoeuvres, shape in enumerate(shapes):
        spare = MOST_SPENT - manoeuvres
        for length in range(max(2 * manoeuvres, speed - spare), speed + spare + 1):
            yield from map(Flight, dict.fromkeys(map(tuple, shape(length))))


def _cost(flight: Flight, speed: int, waived: tuple[str, ...]) -> int:
    return flight.cost(speed) - any(flight.uses(expense, speed) for expense in waived)


@cache
def repertoire(speed: int, waived: tuple[str, ...]) -> tuple[tuple[Course, ...], ...]:
    """Courses by the actions that they cost."""
    by_cost: list[list[Course]] = [[] for _ in range(MOST_SPENT + 1)]
    for flight in _flights(speed):
        by_cost[_cost(flight, speed, waived)].append(course(flight))
    return tuple(map(tuple, by_cost))


@cache
def feelers(speed: int, waived: tuple[str, ...]) -> tuple[Feeler, ...]:
    """A few flights that between them show what a move can reach."""
    flights = [_bend(speed, way) for way in (0, 1, -1)] + [_bend(speed + n, 0) for n in (1, -1, -2)]
    flights += [[Stick(TIGHT, way * SHARP, way * SHARP), *_bend(speed - 2, way)] for way in (1, -1)]
    return tuple(
        (_cost(flight, speed, waived), *course(flight)[:2]) for flight in map(Flight, flights)
    )


def feelers_facing(speed: int, waived: tuple[str, ...], point: complex) -> tuple[Feeler, ...]:
    """Leave out the feelers that surely would not have a point in their fore arc."""
    return _facing_square(speed, waived, floor(point.real / SQUARE), floor(point.imag / SQUARE))


@lru_cache(maxsize=8192)
def _facing_square(speed: int, waived: tuple[str, ...], x: int, y: int) -> tuple[Feeler, ...]:
    middle = complex(x + 0.5, y + 0.5) * SQUARE
    # If any of the square is in the arc, so is the point that is one side's length past its middle.
    return tuple(
        (cost, offset, facing)
        for cost, offset, facing in feelers(speed, waived)
        if arc_of((middle - offset) / facing + SQUARE * 1.01) == FORE
    )


@cache
def reversal(speed: int, way: int, steps: int) -> Course:
    """A run that ends in a reverse turn, so that a fumble cannot carry the ship off the table."""
    return course(Flight([*_bend(max(0, speed - 2), way), Stick(REVERSE, 0.0, steps * GENTLE)]))


@cache
def ways_out(speed: int) -> tuple[tuple[complex, complex], ...]:
    """To port and to starboard, two points that a ship with no actions must turn through."""
    first = speed * -(-3 // speed)
    second = first + speed * -(-2 // speed)
    return tuple(
        (Flight(_bend(first, way)).offset, Flight(_bend(second, way)).offset) for way in (1, -1)
    )
