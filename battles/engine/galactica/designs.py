"""GH13: what a player chooses when designing a craft, and what they may not."""

from collections.abc import Iterator

from msgspec.structs import replace

from battles.engine.core.fields import Field, Option
from battles.engine.core.fleet import Design, Weapon


def _stat(key: str, label: str, low: int, default: int, high: int, text: str, *also: str) -> Field:
    return Field(
        key=key,
        label=label,
        kind="number",
        default=default,
        low=low,
        high=high,
        required=low > 0,
        help=text,
        aliases=also,
        better="higher",
    )


def _fitting(key: str, label: str, text: str) -> Field:
    return Field(key=key, label=label, kind="flag", default=False, help=text, better="higher")


MOST_SHOTS = {"cobra": 4, "boa": 2}

SHIP_FIELDS = (
    _stat("speed", "Top speed", 6, 8, 10, "Hexes a round. Fast craft dodge more shots.", "spd"),
    _stat("turbo", "Turbo speed", 0, 0, 18, "Above top speed, or 0. It brings inverse motion."),
    _stat("agility", "Agility", 1, 2, 4, "Lowers turn numbers and eases manoeuvres.", "agi"),
    _stat("body", "Body", 2, 3, 4, "The number of damaging hits that destroys it.", "hull"),
    _stat("shields", "Shields", 0, 1, 2, "Comes off every damage roll against it."),
    _fitting("computer", "Scout computer", "A free easy action or a free repair, each round."),
    _fitting("gunner_seat", "Gunner’s seat", "A second crew member, who eases aimed fire."),
)

WEAPON_FIELDS = (
    Field(
        key="kind",
        label="Weapon kind",
        kind="choice",
        default="gun",
        options=(
            Option("gun", "Gun"),
            Option("cobra", "Cobra missile"),
            Option("boa", "Boa bomb"),
            Option("bomb", "Ordinary bomb"),
        ),
        help="A Cobra is for fast targets, a Boa for slow ones, a bomb for those at rest.",
    ),
    Field(
        key="power",
        label="Power",
        kind="number",
        default=2,
        low=1,
        high=3,
        help="Added to the 2d6 of a gun’s damage roll.",
        only_when=("kind", ("gun",)),
        better="higher",
    ),
    Field(
        key="arc",
        label="Arc",
        kind="choice",
        default="front",
        options=(Option("front", "Front"), Option("wide", "Wide"), Option("turret", "Turret")),
        help="Front covers 60°, wide 180°, and a turret all round. A turret needs a gunner.",
        aliases=("arcs",),
        only_when=("kind", ("gun",)),
    ),
    Field(
        key="shots",
        label="Shots",
        kind="number",
        default=2,
        low=1,
        high=4,
        help="A craft can carry 4 Cobras and 2 Boas in all.",
        only_when=("kind", ("cobra", "boa", "bomb")),
        better="higher",
    ),
)


def seats_of(design: Design) -> tuple[str, ...]:
    return ("pilot", "gunner") if design.stats["gunner_seat"] else ("pilot",)


def is_turret(weapon: Weapon) -> bool:
    return (weapon.stats["kind"], weapon.stats["arc"]) == ("gun", "turret")


def _idle_turbo(design: Design) -> bool:
    return bool(0 < design.stats["turbo"] <= design.stats["speed"])


def _lacks_gun(design: Design) -> bool:
    return bool(design.weapons) and all(w.stats["kind"] != "gun" for w in design.weapons)


def _unmanned_turrets(design: Design) -> list[str]:
    turrets = filter(is_turret, design.weapons)
    return [] if design.stats["gunner_seat"] else [weapon.name for weapon in turrets]


def design_problems(design: Design) -> Iterator[str]:
    if _idle_turbo(design):
        yield (
            f"Its turbo speed of {design.stats['turbo']} must be above its top speed of "
            f"{design.stats['speed']}, or 0 for no turbo."
        )
    if "volatile_fuel" in design.traits and design.stats["body"] < 3:
        yield "Volatile Fuel needs a body of 3 or more: a frailer craft has too little to lose."
    if _lacks_gun(design):
        yield "A craft that carries missiles or bombs must have a gun as well."
    for kind, most in MOST_SHOTS.items():
        if (
            load := sum(w.stats["shots"] for w in design.weapons if w.stats["kind"] == kind)
        ) > most:
            yield f"It carries {load} {kind.title()}s; the limit is {most}."
    for name in _unmanned_turrets(design):
        yield f"{name} is a turret, which needs a gunner’s seat."


def _within_load(weapon: Weapon) -> Weapon:
    shots = min(weapon.stats["shots"], MOST_SHOTS.get(weapon.stats["kind"], weapon.stats["shots"]))
    return replace(weapon, stats={**weapon.stats, "shots": shots})


def mended(design: Design) -> Design:
    """A random design, with the least change that clears its commonest problems."""
    if _idle_turbo(design):
        design = replace(design, stats={**design.stats, "turbo": 0})
    if _unmanned_turrets(design):
        design = replace(design, stats={**design.stats, "gunner_seat": True})
    return replace(design, weapons=tuple(map(_within_load, design.weapons)))
