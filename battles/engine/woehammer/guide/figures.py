"""Diagrams of arcs, turns and moves."""

from collections.abc import Iterator

from battles.engine.core.figures import (
    Figure,
    Label,
    Line,
    Shape,
    Token,
    four_arcs,
    towards,
    wedge,
)
from battles.engine.core.story import Pose
from battles.engine.woehammer.hulls import HULLS

_ORIGIN = 0.0, 0.0
_LIMITS = sorted({hull.turn for hull in HULLS.values()})


def _turns() -> Iterator[Shape]:
    yield wedge(_ORIGIN, 4, 90 - _LIMITS[-1], 90 + _LIMITS[-1])
    yield Line((_ORIGIN, (0, 4)), dashed=True)
    for limit in _LIMITS:
        for heading in (90 - limit, 90 + limit):
            yield Line((_ORIGIN, towards(_ORIGIN, heading, 4)))
            yield Label(towards(_ORIGIN, heading, 4.6), f"{limit}°")
    yield Token(Pose(0, 0, 90), 1.5)


def _move(turn: int, inches: int) -> Figure:
    end = towards(_ORIGIN, turn, inches)
    return Figure(
        "A move",
        f"This ship turns {turn}° to port where it stands, and then runs {inches}″ straight ahead.",
        (-2.5, -2.5, 9.5, end[1] + 1.3),
        (
            wedge(_ORIGIN, 2.6, -turn, turn),
            Line((_ORIGIN, end)),
            Label((end[0] / 2 + 1.2, end[1] / 2), f"{inches}″"),
            Token(Pose(0, 0, 0), 1.5, ghost=True),
            Token(Pose(*end, turn), 1.5),
        ),
    )


ARCS = four_arcs(
    "Centre this on the ship, and see which arc holds the target’s centre. A border belongs to "
    "fore or aft."
)
TURNS = Figure(
    "Turns",
    "Lay the dotted line along the ship’s heading. It may turn as far as its hull’s line.",
    (-5.4, min(-1, towards(_ORIGIN, 90 + _LIMITS[-1], 5.2)[1]), 5.4, 5),
    tuple(_turns()),
)
MOVE = _move(_LIMITS[0], 6)
