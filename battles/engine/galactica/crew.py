"""G1, G2 and G13: who can crew a craft, and how good they are."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from battles.engine.core.declarations import Rank
from battles.engine.core.dice import Dice
from battles.engine.core.fields import Field, Option, defaults
from battles.engine.core.fleet import Pilot


class Pool(NamedTuple):
    dice: int
    pips: int = 0

    @property
    def average(self) -> float:
        return 3.5 * self.dice + self.pips

    def __str__(self) -> str:
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"


LEVELS = ("trainee", "poor", "average", "veteran", "hotshot")
TRAINEE, POOR, AVERAGE, VETERAN, HOTSHOT = range(5)
RANKS = tuple(Rank(key=key, name=key.title(), stars=n) for n, key in enumerate(LEVELS, 1))
POOLS = (Pool(3), Pool(4), Pool(5), Pool(6, 1), Pool(7, 2))
"""GH1: the dice pools are listed by skill level."""
SKILL_TABLE = (3, 5, 8, 11, 12)
"""GH1: the highest roll of 2d6 that gives each level."""
GURPS_FLOORS = (10, 12, 14, 16)
"""GH12: the lowest GURPS skill that gives each level above trainee."""
LEAST_LEVEL = {"gold": VETERAN, "il": AVERAGE}

UNLESS_A_CHARACTER = ("crew_type", ("human", "silver", "gold", "il"))

SEATS = (Option("pilot", "Pilot"), Option("gunner", "Gunner"))
NOBODY = Pilot(name="", skill="average")
"""An empty seat is treated as if this pilot sat in it."""


def _gurps(key: str, label: str, default: int, text: str) -> Field:
    return Field(
        key=key,
        label=label,
        kind="number",
        default=default,
        low=4,
        high=20,
        help=text,
        only_when=("crew_type", ("gurps",)),
    )


CREW_FIELDS = (
    Field(
        key="crew_type",
        label="Crew type",
        kind="choice",
        default="human",
        options=(
            Option("human", "Human"),
            Option("silver", "Silver Centurion"),
            Option("gold", "Gold Centurion"),
            Option("il", "IL Series"),
            Option("gurps", "GURPS character"),
        ),
        help="A Silver Centurion is average, an IL Series at least average, and a Gold Centurion "
        "at least veteran. A GURPS character’s levels come from their own skills.",
    ),
    Field(
        key="gunnery",
        label="Gunnery",
        kind="choice",
        default="same",
        options=(Option("same", "Same as piloting"), *(Option(r.key, r.name) for r in RANKS)),
        only_when=UNLESS_A_CHARACTER,
    ),
    _gurps("gurps_piloting", "GURPS Piloting", 12, "Converts to piloting: 12 or 13 is average."),
    _gurps("gurps_gunner", "GURPS Gunner", 12, "Converts to gunnery: 12 or 13 is average."),
    _gurps("mechanic", "Mechanic", 12, "Rolled for damage control."),
    _gurps("hit_points", "Hit points", 10, "Each Sk-1 result takes 1d6 of them."),
)
_DEFAULTS = defaults(CREW_FIELDS)


def detail(pilot: Pilot, key: str) -> Any:
    return pilot.stats.get(key, _DEFAULTS[key])


def is_character(pilot: Pilot) -> bool:
    return bool(detail(pilot, "crew_type") == "gurps")


def converted(skill: int) -> int:
    """G13: the level that a GURPS skill gives."""
    return sum(skill >= floor for floor in GURPS_FLOORS)


def piloting_level(pilot: Pilot) -> int:
    if is_character(pilot):
        return converted(detail(pilot, "gurps_piloting"))
    return LEVELS.index(pilot.skill)


def gunnery_level(pilot: Pilot) -> int:
    if is_character(pilot):
        return converted(detail(pilot, "gurps_gunner"))
    gunnery = detail(pilot, "gunnery")
    return LEVELS.index(pilot.skill if gunnery == "same" else gunnery)


def crew_problems(pilot: Pilot) -> Iterator[str]:
    """G2: yield whatever is wrong with a crew member's skills."""
    kind = detail(pilot, "crew_type")
    for skill, level in (("piloting", piloting_level(pilot)), ("gunnery", gunnery_level(pilot))):
        found = f"but this one’s {skill} is {LEVELS[level]} (G2)."
        if kind == "silver" and level != AVERAGE:
            yield f"A Silver Centurion is average at both skills, {found}"
        elif kind == "gold" and level < LEAST_LEVEL[kind]:
            yield f"A Gold Centurion is veteran or better, {found}"
        elif kind == "il" and level < LEAST_LEVEL[kind]:
            yield f"An IL Series is at least average, {found}"


def _with_levels(pilot: Pilot, piloting: int, gunnery: int) -> Pilot:
    word = "same" if gunnery == piloting else LEVELS[gunnery]
    return replace(pilot, skill=LEVELS[piloting], stats={**pilot.stats, "gunnery": word})


def promoted(pilot: Pilot) -> Pilot:
    """Both skills rise a level. A Silver Centurion never learns."""
    if detail(pilot, "crew_type") == "silver" or piloting_level(pilot) == HOTSHOT:
        return pilot
    piloting, gunnery = piloting_level(pilot) + 1, min(gunnery_level(pilot) + 1, HOTSHOT)
    if not is_character(pilot):
        return _with_levels(pilot, piloting, gunnery)
    skills = {
        "gurps_piloting": GURPS_FLOORS[piloting - 1],
        "gurps_gunner": max(GURPS_FLOORS[gunnery - 1], detail(pilot, "gurps_gunner")),
    }
    return replace(pilot, skill=LEVELS[piloting], stats={**pilot.stats, **skills})


def rolled(pilot: Pilot, dice: Dice) -> Pilot:
    """GH1 and G2: roll each skill on the table, within what the crew type allows."""
    kind = detail(pilot, "crew_type")
    if kind == "gurps":
        return pilot
    if kind == "silver":
        return _with_levels(pilot, AVERAGE, AVERAGE)

    def level() -> int:
        total = sum(dice.roll(2))
        return max(sum(total > top for top in SKILL_TABLE), LEAST_LEVEL.get(kind, TRAINEE))

    return _with_levels(pilot, level(), level())
