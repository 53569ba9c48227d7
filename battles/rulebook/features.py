"""A board's zones, exits, cargo and terrain, as the plain shapes of a printed map."""

from collections.abc import Iterator
from math import sqrt

from battles.engine.core.figures import Area, Label, Line, Point, Shape, Tone, rim, towards
from battles.engine.core.story import Board, Feature

HEX_SIDE = 1 / sqrt(3)
TONES: dict[str, Tone] = {"a": "a", "b": "b"}


def features_of(board: Board) -> Iterator[Shape]:
    """Draw every feature, and then write their names over them."""
    for feature in board.features:
        yield from _shapes(feature, board)
    for feature in board.features:
        if feature.label and feature.kind not in ("terrain", "item"):
            yield Label(_name_at(feature, board), feature.label, TONES.get(feature.side, "ink"))


def _shapes(feature: Feature, board: Board) -> Iterator[Shape]:
    centre, tone = (feature.x, feature.y), TONES.get(feature.side, "accent")
    match feature.kind:
        case "exit":
            yield Area(_box(centre, feature.width, feature.height), tone)
        case "item":
            yield Area(_box(centre, board.width / 36, board.width / 36), "ink")
        case "deployment":
            yield Line(_outline(feature, board), tone, dashed=True)
        case "terrain":
            yield Area(_outline(feature, board), "faint")
            yield from _terrain(feature, board)
        case _:
            yield Area(_outline(feature, board), "faint" if feature.kind == "obstacle" else tone)


def _name_at(feature: Feature, board: Board) -> Point:
    """A name goes above its circle, where no ship or cargo hides it, and stays on the table."""
    margin = min(board.width / 2, len(feature.label) * board.width / 100 + feature.width * 1.5)
    across = (
        feature.x if feature.width > feature.height else _within(feature.x, margin, board.width)
    )
    line = board.width / 36
    return across, _within(feature.y + feature.radius + line * 0.8, 2 * line, board.height)


def _within(value: float, margin: float, length: float) -> float:
    return max(margin, min(length - margin, value))


def _box(centre: Point, width: float, height: float) -> tuple[Point, ...]:
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1)
    return tuple((centre[0] + x * width / 2, centre[1] + y * height / 2) for x, y in corners)


def _outline(feature: Feature, board: Board) -> tuple[Point, ...]:
    """On a hex map, a mission's circle is all the hexes within its radius."""
    centre, reach = (feature.x, feature.y), int(feature.radius)
    if board.grid != "hex" or not feature.key:
        return rim(centre, feature.radius)
    corners = [
        towards(towards(towards(centre, angle, reach), angle + 120, step), angle + turn, HEX_SIDE)
        for angle in range(0, 360, 60)
        for step in range(reach + 1)
        for turn in ((30, 90) if step < reach else (30,))
    ]
    return (*corners, corners[0])


def _terrain(feature: Feature, board: Board) -> Iterator[Shape]:
    """Strew a sign over the piece: a jagged lump for rocks, a wisp for cloud, a cross for mines."""
    size = board.width / 70
    count = max(1, min(12, round((feature.radius / size / 2.2) ** 2)))
    for number in range(count):
        reach = (feature.radius - size) * sqrt(number / count)
        x, y = at = towards((feature.x, feature.y), 137.5 * number, reach)
        if feature.look == "rocks":
            lump = (towards(at, 50 * (n + number), size * (0.7 + n % 3 / 5)) for n in range(7))
            yield Area(tuple(lump), "ink")
        elif feature.look == "mines":
            for angle in (45, 135):
                yield Line((towards(at, angle, size * 0.7), towards(at, angle, -size * 0.7)))
        else:
            wisp = ((x + size * n / 2, y + size * (n % 2) / 3) for n in range(-2, 3))
            yield Line(tuple(wisp), "faint")
