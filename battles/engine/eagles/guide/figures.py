"""Diagrams of flights, laid out by the sticks that play uses."""

from collections.abc import Iterator
from itertools import pairwise

from battles.engine.core.figures import Figure, Label, Line, Shape, Token, four_arcs, wedge
from battles.engine.core.story import Pose
from battles.engine.eagles.sticks import (
    GENTLE,
    LENGTH,
    NORMAL,
    REVERSE,
    SHARP,
    SLIP,
    TIGHT,
    TURN_LIMITS,
    Flight,
    Stick,
)


def _flown(start: complex, *sticks: Stick) -> Iterator[Shape]:
    """Each stick, with a fan wherever it allows a turn, and the ship before and after."""
    flight, heading = Flight(sticks), 0.0
    points = [((start + p).real, (start + p).imag) for p in flight.waypoints]
    for stick, ends in zip(sticks, pairwise(points), strict=True):
        turns = stick.turn_start, stick.turn_end
        for end, limit, turn in zip(ends, TURN_LIMITS[stick.kind], turns, strict=True):
            if limit:
                yield wedge(end, 1.1, heading - limit, heading + limit)
            heading += turn
        yield Line(ends)
    yield Token(Pose(*points[0], 0), 0.9, ghost=True)
    yield Token(Pose(*points[-1], heading), 0.9)


NORMAL_STICKS = Figure(
    "Three normal sticks",
    f"Fly {LENGTH:g}″, then turn anywhere within the fan: up to {GENTLE:g}° either way. The next "
    "stick follows the new heading.",
    (-1, -2, 10.5, 5),
    tuple(_flown(0j, *[Stick(NORMAL, 0, GENTLE)] * 3)),
)
MANOEUVRES = Figure(
    "Manoeuvres",
    "Each takes an action, and stands for two normal sticks.",
    (-1, -2.2, 15.5, 4.4),
    (
        *_flown(0j, Stick(TIGHT, SHARP, SHARP)),
        Label((1.3, -1.6), "Tight turn"),
        *_flown(5 + 0j, Stick(SLIP, SHARP, -SHARP)),
        Label((6.3, -1.6), "Sideslip"),
        *_flown(10.5 + 0j, Stick(REVERSE, 0, 160)),
        Label((12.3, -1.6), "Reverse turn"),
    ),
)
ARCS = four_arcs(
    "Centre this on the ship, and see which arc holds the other ship’s centre. A border belongs "
    "to fore or aft."
)
