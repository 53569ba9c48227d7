"""Diagrams of hex turns and arcs, traced by the code that play uses."""

from collections.abc import Iterator

from battles.engine.core.figures import (
    ROW_HEIGHT,
    Figure,
    HexGrid,
    Label,
    Point,
    Shape,
    Token,
    Tone,
    hex_centre,
    hexagon,
)
from battles.engine.core.story import Pose
from battles.engine.galactica.courses import trace
from battles.engine.galactica.craft import GUN_REACH
from battles.engine.galactica.hexes import (
    ARC,
    EAST,
    FORE_SIDE,
    FRONT,
    MAP,
    RANGE,
    REAR,
    column_and_row,
    hex_at,
)


def _centre(place: int) -> Point:
    return hex_centre(*column_and_row(place))


def _on_grid(title: str, caption: str, columns: int, rows: int, *shapes: Shape) -> Figure:
    window = 0, 0, columns + 0.5, (rows + 1 / 3) * ROW_HEIGHT
    return Figure(title, caption, window, (HexGrid(columns, rows), *shapes))


def _flown(start: int, steps: str) -> Iterator[Shape]:
    course = trace(steps, EAST)
    points = [_centre(start + offset) for offset in (0, *course.trail)]
    for count, point in enumerate(points[1:], 1):
        yield hexagon(point, "accent")
        if count < len(course.trail):
            yield Label(point, str(count))
    yield Token(Pose(*points[0], 0), 0.85, ghost=True)
    yield Token(Pose(*points[-1], 60 * course.facing), 0.85)


def _arcs() -> Iterator[Shape]:
    here = hex_at(GUN_REACH, GUN_REACH)
    tones: dict[int, Tone] = {FRONT: "accent", FORE_SIDE: "faint", REAR: "b"}
    for place in sorted(MAP):
        distance, tone = RANGE[place - here], tones.get(ARC[EAST][place - here])
        if tone and 0 < distance <= GUN_REACH:
            yield hexagon(_centre(place), tone)
            yield Label(_centre(place), str(distance))
    yield Token(Pose(*_centre(here), 0), 0.95)


TURNS = _on_grid(
    "Turning",
    "At speed 8 with turn number 3, this craft turns left after three hexes, and right after "
    "three more.",
    9,
    6,
    *_flown(hex_at(0, 1), "FFFLFFFRFF"),
)
SLIP_AND_LOOP = _on_grid(
    "A slip and a half loop",
    "Above, the third hex is a slip: forward and to one side, on the same heading. Below, a half "
    "loop flies straight and then faces about.",
    9,
    6,
    *_flown(hex_at(1, 3), "FF<FFF"),
    *_flown(hex_at(1, 1), "FFFFFFU"),
)
ARCS = _on_grid(
    "Arcs and ranges",
    "From nose to tail, the arcs are front (yellow), fore side (grey), aft side (blank) and rear "
    "(orange). A wide gun covers the first two, and a turret all four. A craft in your own hex is "
    "in front, at range 0.",
    2 * GUN_REACH + 1,
    2 * GUN_REACH + 1,
    *_arcs(),
)
