"""What a player is shown of a decision. It is plain data, the same for every game."""

from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

from battles.engine.core.story import Pose

Json = Any
Control = Literal["pick", "number", "ticks", "path"]


class Offer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One legal answer, in words."""

    answer: Json
    label: str
    detail: str = ""
    odds: dict[str, str] = {}
    """Exact fractions, such as `{"hit": "7/12"}`."""
    ship: str = ""
    """The ship to point out on the board."""
    group: str = ""
    at: Pose | None = None
    draft: Json = None
    """For an answer that is drawn or ticked: the draft from which a player can change it."""
    fires: bool = False
    """Among the orders of several ships, those of one that can fire are shown first."""


class Tick(Struct, frozen=True, kw_only=True):
    key: str
    label: str
    cost: str
    """What it adds to the draft, such as “+4”."""
    detail: str
    group: str
    draft: Json
    """The draft that a tap gives: with one more of this, or with none once it can take no more."""


class Preset(Struct, frozen=True, omit_defaults=True):
    """A whole, legal draft that one tap fills in."""

    label: str
    detail: str
    draft: Json
    for_all: bool = False
    """Whether the tap fills in every open question that has a preset with this label."""


class Sector(Struct, frozen=True):
    """A weapon's field of fire, in degrees anticlockwise from its ship's heading."""

    bearing: float
    width: float
    radius: float


class Reach(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where a ship may go: a sector about a pose's heading, or a box by two of its corners."""

    at: Pose | None = None
    width: float | None = None
    radius: float | None = None
    box: tuple[float, float, float, float] | None = None


class Target(Struct, frozen=True):
    ship: str
    text: str


class Threat(Struct, frozen=True):
    """An enemy that could shoot at the place where a move would end."""

    ship: str
    chance: str
    """Its chance to hit, as `percent` words it."""
    text: str
    """A few words on when or how, such as “this round, with the Lance”."""
    imminent: bool = True
    """Whether it could shoot before this round is out."""


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One way to go on with a path, and the draft that it gives."""

    label: str
    draft: Json
    group: str = ""
    at: Pose | None = None
    fault: str = ""


class Follower(Struct, frozen=True):
    """A ship that moves along with the one that is being steered."""

    ship: str
    path: tuple[Pose, ...]


class Preview(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a draft would do. `answer` is the draft, with any part that is missing filled in."""

    draft: Json
    answer: Json
    fault: str = ""
    notes: tuple[str, ...] = ()
    ship: str = ""
    path: tuple[Pose, ...] = ()
    laid: int = 0
    """How many legs of the path the player has chosen."""
    followers: tuple[Follower, ...] = ()
    arcs: tuple[Sector, ...] = ()
    reach: Reach | None = None
    spots: tuple[tuple[float, float], ...] = ()
    """Places where the move can end, where those are too scattered for a `reach`."""
    targets: tuple[Target, ...] = ()
    threats: tuple[Threat, ...] | None = None
    """An empty tuple says that the place is safe, and None that nobody has worked it out."""
    steps: tuple[Step, ...] = ()
    ticks: tuple[Tick, ...] = ()


class Prompt(Struct, frozen=True, kw_only=True):
    number: int
    kind: str
    prompt: str
    rule: str
    ship: str
    notes: tuple[str, ...]
    control: Control
    confirm: str
    options: tuple[Offer, ...]
    presets: tuple[Preset, ...]
    draft: Json
    preview: Preview | None


class Lesson(Struct, frozen=True):
    """What a guided game says when a rule first comes up."""

    title: str
    rule: str
    text: str


def percent(chance: Fraction) -> str:
    """Round a chance to a whole percentage. Only what is certain reads as 0% or 100%."""
    if 0 < chance < Fraction(1, 100):
        return "under 1%"
    return "over 99%" if Fraction(99, 100) < chance < 1 else f"{float(chance):.0%}"


def odds_in_words(**chances: Fraction) -> str:
    """`hit=Fraction(1, 2)` reads “50% to hit”."""
    return ", ".join(f"{percent(chance)} to {deed}" for deed, chance in chances.items())


def exactly(**chances: Fraction) -> dict[str, str]:
    return {deed: str(chance) for deed, chance in chances.items()}


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
