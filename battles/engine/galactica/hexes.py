"""GH5: the map, and ranges and arcs on it.

A hex is one whole number, `row × 256 + x`, where x counts half hexes from the west edge. So the
way from one hex to another is their difference, and range and arc are looked up by that offset.
Facings run anticlockwise from 0, which is east.
"""

from functools import lru_cache
from math import atan2, degrees, sqrt

COLUMNS, ROWS = 45, 33
MIDDLE_COLUMN, MIDDLE_ROW = COLUMNS // 2, ROWS // 2
_STRIDE = 256
ROW_HEIGHT = sqrt(3) / 2

EAST, WEST = 0, 3
STEP = (2, _STRIDE + 1, _STRIDE - 1, -2, -_STRIDE - 1, -_STRIDE + 1)
"""The offset of the next hex, by facing."""

FRONT, FORE_SIDE, AFT_SIDE, REAR = range(4)
"""Arcs, by how far off the nose they lie. Front and rear are 60° wide, their borders included."""


def hex_at(column: int, row: int) -> int:
    return row * _STRIDE + 2 * column + row % 2


def column_and_row(place: int) -> tuple[int, int]:
    """This holds for hexes a move beyond the edge of the map, too."""
    row, x = divmod(place + _STRIDE // 4, _STRIDE)
    return (x - _STRIDE // 4) // 2, row


def hex_of(place: complex) -> int:
    """Find the hex at a place in a mission, which is a column and a row."""
    return hex_at(round(place.real), round(place.imag))


@lru_cache(maxsize=512)
def disc(middle: int, radius: int) -> frozenset[int]:
    """The hexes within a range of this one, whether or not they are on the map."""
    span = range(-radius, radius + 1)
    offsets = (q * STEP[0] + r * STEP[1] for q in span for r in span if abs(q + r) <= radius)
    return frozenset(middle + offset for offset in offsets)


def pose(place: int, facing: int) -> list[int]:
    """A position, as events give it."""
    return [*column_and_row(place), facing]


def centre(column: float, row: float) -> complex:
    """The middle of a hex on the board, where the middles of neighbours are one unit apart."""
    return complex(column + 0.5 + row % 2 / 2, round((row + 2 / 3) * ROW_HEIGHT, 3))


def _survey() -> tuple[tuple[int, ...], tuple[tuple[int, ...], ...]]:
    """Range and arc for every offset on the map. A negative offset counts from a table's end."""
    size = 2 * ROWS * _STRIDE
    ranges, arcs = [0] * size, [[FRONT] * size for _ in STEP]
    for dy in range(1 - ROWS, ROWS):
        for dx in range(dy % 2 - 2 * COLUMNS, 2 * COLUMNS + 1, 2):
            if offset := dy * _STRIDE + dx:
                ranges[offset] = abs(dy) + max(0, (abs(dx) - abs(dy)) // 2)
                bearing = round(degrees(atan2(dy * sqrt(3), dx)), 6)
                for facing, table in enumerate(arcs):
                    angle = abs((bearing - 60 * facing + 180) % 360 - 180)
                    table[offset] = (angle > 30) + (angle > 90) + (angle >= 150)
    return tuple(ranges), tuple(map(tuple, arcs))


MAP = frozenset(hex_at(column, row) for column in range(COLUMNS) for row in range(ROWS))
"""The largest map. A mission may be fought on a part of it."""
RANGE, ARC = _survey()
"""`RANGE[there - here]` is in hexes; `ARC[facing][there - here]` is the arc that holds `there`."""
