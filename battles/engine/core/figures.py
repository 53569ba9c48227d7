"""The rulebooks' diagrams, as plain shapes in board units, with y upwards."""

from math import cos, radians, sin, sqrt
from typing import Literal, NamedTuple

from battles.engine.core.story import QUARTERS, Pose

Point = tuple[float, float]
Tone = Literal["ink", "faint", "accent", "a", "b"]
"""The tones `a` and `b` are the colours of the two sides."""

ROW_HEIGHT = sqrt(3) / 2


class Line(NamedTuple):
    points: tuple[Point, ...]
    tone: Tone = "ink"
    dashed: bool = False


class Area(NamedTuple):
    points: tuple[Point, ...]
    tone: Tone = "accent"


class Label(NamedTuple):
    at: Point
    text: str
    tone: Tone = "ink"


class Token(NamedTuple):
    """A ship. A ghost shows where it stood before."""

    pose: Pose
    size: float
    tone: Tone = "a"
    ghost: bool = False
    silhouette: str = ""


class HexGrid(NamedTuple):
    """A grid of hexes, laid out as `story.Board` describes."""

    columns: int
    rows: int


Shape = Line | Area | Label | Token | HexGrid


class Figure(NamedTuple):
    title: str
    caption: str
    window: tuple[float, float, float, float]
    """The figure shows what lies within these edges: west, south, east and north."""
    shapes: tuple[Shape, ...]


def towards(start: Point, heading: float, distance: float) -> Point:
    angle = radians(heading)
    return start[0] + distance * cos(angle), start[1] + distance * sin(angle)


def rim(centre: Point, radius: float, start: float = 0, end: float = 360) -> tuple[Point, ...]:
    steps = int(abs(end - start) // 8) + 1
    return tuple(
        towards(centre, start + (end - start) * n / steps, radius) for n in range(steps + 1)
    )


def wedge(centre: Point, radius: float, start: float, end: float, tone: Tone = "accent") -> Area:
    return Area((centre, *rim(centre, radius, start, end)), tone)


def hex_centre(column: int, row: int) -> Point:
    return column + 0.5 + row % 2 / 2, (row + 2 / 3) * ROW_HEIGHT


def hexagon(centre: Point, tone: Tone) -> Area:
    return Area(tuple(towards(centre, 30 + 60 * n, 1 / sqrt(3)) for n in range(6)), tone)


def four_arcs(caption: str) -> Figure:
    """A ship that faces up the page, among its fore, aft, port and starboard arcs."""
    shapes: list[Shape] = []
    for name, (start, end) in QUARTERS.items():
        tone: Tone = "accent" if name in ("fore", "aft") else "faint"
        shapes.append(wedge((0, 0), 4, start + 90, end + 90, tone))
        shapes.append(Label(towards((0, 0), (start + end) / 2 + 90, 2.6), name.capitalize()))
    return Figure("Arcs", caption, (-5, -4.2, 5, 4.2), (*shapes, Token(Pose(0, 0, 90), 1.5)))
