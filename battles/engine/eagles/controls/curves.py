"""The sticks that a player can lay with a button, and a spread of the flights that they make."""

from functools import lru_cache

from battles.engine.eagles.sticks import GENTLE, NORMAL, REVERSE, SHARP, SLIP, TIGHT, Flight, Stick

STICKS = {
    "Port": Stick(NORMAL, 0.0, GENTLE),
    "Straight": Stick(),
    "Starboard": Stick(NORMAL, 0.0, -GENTLE),
    "Tight to port": Stick(TIGHT, SHARP, SHARP),
    "Tight to starboard": Stick(TIGHT, -SHARP, -SHARP),
    "Slip to port": Stick(SLIP, SHARP, -SHARP),
    "Slip to starboard": Stick(SLIP, -SHARP, SHARP),
    "Reverse": Stick(REVERSE, 0.0, 180.0),
}


@lru_cache(maxsize=32)
def curves(length: int, bends: int) -> tuple[Flight, ...]:
    """Flights of this length that bend evenly, in so many ways to each side, with manoeuvres at
    either end."""
    turns = [stick for stick in STICKS.values() if stick.kind == TIGHT]
    slips = [stick for stick in STICKS.values() if stick.kind == SLIP]
    ends: list[tuple[list[Stick], list[Stick]]] = [([], [])]
    ends += [([stick], []) for stick in turns + slips] + [([], [stick]) for stick in turns]
    ends += [([stick, stick], []) for stick in turns]
    flights: dict[tuple[Stick, ...], None] = {}
    for first, last in ends:
        if (plain := length - 2 * len(first + last)) >= 0:
            for bend in sorted(range(-bends, bends + 1), key=abs):
                middle = [Stick(NORMAL, 0.0, GENTLE * bend / bends)] * plain
                flights[*first, *middle, *last] = None
    return tuple(map(Flight, flights))
