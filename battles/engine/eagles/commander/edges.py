"""How near a flight brings a ship to leaving the table."""

from functools import lru_cache

from battles.engine.eagles.commander.repertoire import ways_out
from battles.engine.eagles.geometry import HAIR, TABLE

MIDDLE = TABLE / 2
OFF_TABLE = 50.0
CORNERED = 0.5
"""For each inch by which the next moves would overshoot the edge."""


def overshoot(point: complex, margin: float = 0.0) -> float:
    """How far a point lies outside the table, less a margin all round."""
    x, y = point.real, point.imag
    far = TABLE - margin
    if margin <= x <= far and margin <= y <= far:
        return 0.0
    across = margin - x if x < MIDDLE else x - far
    along = margin - y if y < MIDDLE else y - far
    return across if across > along else along


def cornered(end: complex, facing: complex, speed: int) -> float:
    """What it costs to end a move where a ship with no actions could not turn away in time."""
    x, y = end.real, end.imag
    for west, east, south, north in _room_to_turn(facing, speed):
        if west < x < east and south < y < north:
            return 0.0
    least = OFF_TABLE
    for first, second in ways_out(speed):
        over = overshoot(end + first * facing) + overshoot(end + second * facing) / 2
        if over < least:
            least = over
    return least and min(OFF_TABLE / 2, CORNERED * (1 + least))


@lru_cache(maxsize=4096)
def _room_to_turn(facing: complex, speed: int) -> list[tuple[float, float, float, float]]:
    """For each way out, give the box from within which it is sure to stay on the table."""
    boxes = []
    for points in ways_out(speed):
        xs = [(point * facing).real for point in points]
        ys = [(point * facing).imag for point in points]
        far = TABLE - HAIR
        boxes.append((HAIR - min(xs), far - max(xs), HAIR - min(ys), far - max(ys)))
    return boxes
