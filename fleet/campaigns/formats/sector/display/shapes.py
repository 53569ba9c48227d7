"""The map's geometry, as SVG path data. Points are complex numbers."""

from cmath import rect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import tau
from random import Random

from fleet.campaigns.formats.sector.rules.starmap import STEP

BORDER = 0.85 * STEP
"""How far a system's territory reaches into empty space."""
DISC = 22
"""A system's radius."""


def _through(points: Iterable[complex]) -> str:
    return "M" + " ".join(f"{point.real:.0f},{point.imag:.0f}" for point in points)


@lru_cache(maxsize=32)
def territories(points: tuple[complex, ...]) -> list[str]:
    """For each point, the space that is nearer to it than to any other."""
    cells = []
    for here in points:
        cell = [here + rect(BORDER, tau * corner / 12) for corner in range(12)]
        for other in points:
            if 0 < abs(other - here) < 2 * BORDER:
                cell = _nearer(cell, here, other)
        cells.append(_through(cell) + "Z")
    return cells


def _nearer(polygon: Sequence[complex], here: complex, other: complex) -> list[complex]:
    """The part of a convex polygon that is nearer to `here`."""
    beyond = [((corner - here) / (other - here)).real - 0.5 for corner in polygon]
    kept = []
    for place, corner in enumerate(polygon):
        before, was, now = polygon[place - 1], beyond[place - 1], beyond[place]
        if was * now < 0:
            kept.append(before + (corner - before) * was / (was - now))
        if now <= 0:
            kept.append(corner)
    return kept


def lane(start: complex, end: complex) -> str:
    return _through([start, end])


def front(start: complex, end: complex) -> str:
    """A zigzag across the middle of a lane."""
    middle, along = (start + end) / 2, (end - start) / abs(end - start)
    return _through(middle + along * complex(4 * (-1) ** step, 6 * step) for step in range(-2, 3))


def arrow(start: complex, end: complex) -> str:
    """Outline an arrow from the edge of one system to the edge of another."""
    along = (end - start) / abs(end - start)
    tail, tip = start + along * (DISC + 4), end - along * (DISC + 2)
    half = [complex(-abs(tip - tail), 2), complex(-19, 6), complex(-22, 14)]
    outline = [*half, 0j, *(point.conjugate() for point in reversed(half))]
    return _through(tip + along * point for point in outline) + "Z"


@lru_cache(maxsize=32)
def dust(seed: int, reach: int) -> str:
    """Faint stars, which a round line cap turns into dots."""
    dice = Random(seed)
    specks = (complex(*(dice.uniform(-reach, reach) for _ in "xy")) for _ in range(reach // 2))
    return "".join(_through([speck]) + "h0" for speck in specks)
