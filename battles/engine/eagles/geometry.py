"""Inches and degrees. A point is a complex number, so that to turn it is to multiply."""

from cmath import rect
from functools import lru_cache
from math import radians

TABLE = 36.0
CENTRE = complex(TABLE / 2, TABLE / 2)
HAIR = 1e-7
"""Slack in every measurement, so that a platform's last float bit cannot decide one."""

INWARDS = {"a": 0.0, "b": 180.0}
"""The heading from each side's own edge to the far one."""
ZONE = 3
"""EH2: how far from its own edge a ship may start."""

FORE, AFT, PORT, STARBOARD = ARCS = ("fore", "aft", "port", "starboard")
ARC_HEADINGS = {FORE: 0.0, AFT: 180.0, PORT: 90.0, STARBOARD: -90.0}


def rounded(point: complex) -> complex:
    """The point to a ten-thousandth of an inch."""
    return complex(round(point.real * 1e4) / 1e4, round(point.imag * 1e4) / 1e4)


@lru_cache(maxsize=256)
def direction(heading: float) -> complex:
    """One inch along a heading, which is anticlockwise from +x."""
    unit = rect(1, radians(heading))
    return complex(round(unit.real, 12), round(unit.imag, 12))


def arc_of(bearing: complex) -> str:
    """EH1: the arc of a point, seen from a ship that faces +x. Fore and aft own the borders."""
    abeam = abs(bearing.imag) - HAIR
    if bearing.real >= abeam:
        return FORE
    if -bearing.real >= abeam:
        return AFT
    return PORT if bearing.imag > 0 else STARBOARD


def on_table(point: complex) -> bool:
    return 0.0 <= point.real <= TABLE and 0.0 <= point.imag <= TABLE


def crosses(start: complex, end: complex, centre: complex, radius: float) -> bool:
    """Whether the line from start to end touches a circle."""
    line = end - start
    along = ((centre - start) / line).real if line else 0.0
    nearest = start if along <= 0.0 else end if along >= 1.0 else start + line * along
    return abs(nearest - centre) <= radius + HAIR
