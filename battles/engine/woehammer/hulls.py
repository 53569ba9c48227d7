"""WH7: the hulls, and the fields of a design that they limit."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.fields import Field, Option
from battles.engine.core.fleet import Design, Weapon
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sampling import random_value
from battles.engine.woehammer.effects import traits_named

Span = tuple[int, int]


@dataclass(frozen=True)
class Hull(Option):
    armour: Span
    speed: Span
    berths: Span
    firepower: Span
    mounts: int
    turn: int

    @property
    def spans(self) -> dict[str, Span]:
        return {"armour": self.armour, "speed": self.speed, "berths": self.berths}


HULLS = {
    hull.key: hull
    for hull in (
        Hull("escort", "Escort", (0, 1), (8, 12), (0, 1), (2, 4), mounts=1, turn=120),
        Hull("frigate", "Frigate", (1, 2), (7, 11), (0, 2), (2, 4), mounts=2, turn=90),
        Hull("cruiser", "Cruiser", (2, 3), (6, 10), (0, 3), (2, 5), mounts=3, turn=75),
        Hull("carrier", "Carrier", (2, 3), (5, 9), (2, 6), (2, 4), mounts=2, turn=60),
        Hull("battleship", "Battleship", (3, 4), (5, 8), (0, 3), (3, 5), mounts=3, turn=60),
        Hull("dreadnought", "Dreadnought", (4, 4), (4, 7), (0, 4), (4, 6), mounts=4, turn=45),
    )
}

FORE, PORT, STARBOARD, AFT = ARCS = ("fore", "port", "starboard", "aft")
ARC_CENTRES = {FORE: 0, PORT: 90, STARBOARD: -90, AFT: 180}
"""Degrees anticlockwise from the bow. Each arc is a quarter of the circle."""

SHIP_FIELDS = (
    Field(
        key="hull",
        label="Hull",
        kind="choice",
        default="cruiser",
        options=tuple(HULLS.values()),
        required=True,
        help="Sets how far the ship turns, and limits its armour, speed, berths and weapons.",
    ),
    Field(
        key="armour",
        label="Armour",
        kind="number",
        default=2,
        low=0,
        high=4,
        required=True,
        help="Armour 1 saves a hit on a 6, armour 2 on 5+, and so on.",
        aliases=("armor", "arm"),
        better="higher",
    ),
    Field(
        key="speed",
        label="Speed",
        kind="number",
        default=8,
        low=4,
        high=12,
        required=True,
        help="How far one move order takes the ship. Faster ships also evade more often.",
        unit="″",
        aliases=("spd", "move"),
        better="higher",
    ),
    Field(
        key="berths",
        label="Berths",
        kind="number",
        default=0,
        low=0,
        high=6,
        help="Each carries a company of troops, who attack in boats and score in a landing.",
        aliases=("troops", "companies"),
        better="higher",
    ),
)

ARCS_FIELD = Field(
    key="arcs",
    label="Arcs",
    kind="choices",
    default=(FORE,),
    low=1,
    options=tuple(Option(arc, arc.capitalize()) for arc in ARCS),
    help="The quarters into which it can fire. Aft needs port or starboard too.",
    aliases=("arc",),
    better="higher",
)

WEAPON_FIELDS = (
    Field(
        key="firepower",
        label="Firepower",
        kind="number",
        default=4,
        low=2,
        high=6,
        required=True,
        help="The dice that it rolls to hit.",
        aliases=("fp", "dice"),
        better="higher",
    ),
    Field(
        key="range",
        label="Range",
        kind="number",
        default=12,
        low=10,
        high=16,
        required=True,
        help="Its effective range. It reaches 12″ further at −1 to hit.",
        unit="″",
        aliases=("rng", "effective range"),
        better="higher",
    ),
    ARCS_FIELD,
)


def hull_of(design: Design) -> Hull:
    return HULLS[design.stats["hull"]]


def span_text(span: Span) -> str:
    low, high = span
    return str(low) if low == high else f"{low} to {high}"


def _within(value: int, span: Span) -> bool:
    return span[0] <= value <= span[1]


def _clears_the_drives(arcs: tuple[str, ...]) -> bool:
    return AFT not in arcs or PORT in arcs or STARBOARD in arcs


def hull_problems(rules: RuleSet, design: Design) -> Iterator[str]:
    hull = hull_of(design)
    takes = f"the {hull.key} hull takes"
    for key, span in hull.spans.items():
        if not _within(design.stats[key], span):
            yield f"It has {key} {design.stats[key]}, but {takes} {span_text(span)}."
    if len(design.weapons) > hull.mounts:
        yield f"It has {len(design.weapons)} weapons, but {takes} {hull.mounts} at most."
    for trait in traits_named(rules, design.traits):
        if hull.key in trait.too_large_for:
            yield f"{trait.name} does not fit in the {hull.key} hull."
    for weapon in design.weapons:
        if not _within(firepower := weapon.stats["firepower"], hull.firepower):
            yield (
                f"{weapon.name} has firepower {firepower}, but {takes} {span_text(hull.firepower)}."
            )
        if not _clears_the_drives(weapon.stats["arcs"]):
            yield f"{weapon.name} fires aft, so it must also fire to port or starboard."


def fit_to_hull(design: Design, dice: Dice) -> Design:
    """Draw again each value that the hull forbids, and drop the weapons that it cannot mount."""
    hull = hull_of(design)

    def fit(value: int, span: Span) -> int:
        return value if _within(value, span) else dice.between(*span)

    def refit(weapon: Weapon) -> Weapon:
        firepower = fit(weapon.stats["firepower"], hull.firepower)
        arcs = weapon.stats["arcs"]
        while not _clears_the_drives(arcs):
            arcs = random_value(ARCS_FIELD, dice)
        return replace(weapon, stats={**weapon.stats, "firepower": firepower, "arcs": arcs})

    stats = {key: fit(design.stats[key], span) for key, span in hull.spans.items()}
    weapons = tuple(refit(weapon) for weapon in design.weapons[: hull.mounts])
    return replace(design, stats={**design.stats, **stats}, weapons=weapons)
