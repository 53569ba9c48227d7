"""Movement sticks, and the flights that are laid out of them (E9–E14, EH5)."""

from collections.abc import Iterable

from msgspec import Struct

from battles.engine.core.errors import quoted
from battles.engine.eagles.geometry import direction

LENGTH = 3.0
GENTLE = 22.5
SHARP = 45.0

NORMAL, TIGHT, SLIP, REVERSE = "normal", "tight", "slip", "reverse"
TURN_LIMITS = {
    NORMAL: (0.0, GENTLE),
    TIGHT: (SHARP, SHARP),
    SLIP: (SHARP, SHARP),
    REVERSE: (0.0, 180.0),
}
"""E9–E11: how far each kind of stick may turn, at its start and at its end."""

THRUST, RETROS, MANOEUVRE = "thrust", "retros", "manoeuvre"
"""The three things that a move spends actions on."""


class Stick(Struct, frozen=True):
    """Turn, fly three inches, turn again. A turn to port is positive."""

    kind: str = NORMAL
    turn_start: float = 0.0
    turn_end: float = 0.0

    @property
    def fault(self) -> str:
        """Why the rules forbid this stick, if they do."""
        if self.kind not in TURN_LIMITS:
            return f"{quoted(self.kind)} is not a kind of stick."
        start, end = TURN_LIMITS[self.kind]
        if not (abs(self.turn_start) <= start and abs(self.turn_end) <= end):
            return f"A {self.kind} stick may turn {start:g}° at its start and {end:g}° at its end."
        if self.kind == TIGHT and self.turn_start * self.turn_end < 0:
            return "A tight turn bends the same way twice."
        if self.kind == SLIP and self.turn_start * self.turn_end > 0:
            return "A sideslip bends out and back."
        return ""


class Flight:
    """Sticks laid end to end, and where they take a ship that starts at 0, facing +x."""

    __slots__ = (
        "box",
        "fault",
        "length",
        "manoeuvres",
        "offset",
        "reverses",
        "sticks",
        "turn",
        "waypoints",
    )

    def __init__(self, sticks: Iterable[Stick]) -> None:
        self.sticks = tuple(sticks)
        self.manoeuvres = sum(stick.kind != NORMAL for stick in self.sticks)
        self.reverses = any(stick.kind == REVERSE for stick in self.sticks)
        # E14: a manoeuvre's one stick stands for two normal ones.
        self.length = len(self.sticks) + self.manoeuvres
        self.fault = next(filter(None, (stick.fault for stick in self.sticks)), "")
        self.offset, self.turn = 0j, 0.0
        self.waypoints = [self.offset]
        for stick in () if self.fault else self.sticks:
            self.offset += LENGTH * direction(self.turn + stick.turn_start)
            self.turn += stick.turn_start + stick.turn_end
            self.waypoints.append(self.offset)
        xs, ys = [each.real for each in self.waypoints], [each.imag for each in self.waypoints]
        self.box = min(xs), max(xs), min(ys), max(ys)
        """The least and the greatest x that it passes through, and then the same for y."""

    def cost(self, speed: int) -> int:
        """E13, E14: an action for each stick more or fewer than SPD, and for each manoeuvre."""
        return abs(self.length - speed) + self.manoeuvres

    def uses(self, expense: str, speed: int) -> bool:
        if expense == MANOEUVRE:
            return self.manoeuvres > 0
        return self.length > speed if expense == THRUST else self.length < speed

    def __repr__(self) -> str:
        return f"Flight({self.sticks})"
