"""Diagrams of arcs, turns and moves."""

from collections.abc import Iterator

from battles.engine.core.figures import (
    Area,
    Figure,
    Label,
    Line,
    Shape,
    Token,
    four_arcs,
    rim,
    towards,
    wedge,
)
from battles.engine.core.story import Pose

_ORIGIN = 0.0, 0.0


def _protractor() -> Iterator[Shape]:
    yield Area(rim(_ORIGIN, 4))
    yield Line((_ORIGIN, (0, 4)))
    for turn in (*range(-165, 0, 15), *range(15, 181, 15)):
        yield Line((towards(_ORIGIN, 90 + turn, 1), towards(_ORIGIN, 90 + turn, 4)), dashed=True)
        yield Label(towards(_ORIGIN, 90 + turn, 4.5), f"{abs(turn)}°")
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
    "Lay the solid line along the ship’s heading. It may turn as far as the Turn on its card.",
    (-5.8, -4.9, 5.8, 4.9),
    tuple(_protractor()),
)
MOVE = _move(45, 6)
