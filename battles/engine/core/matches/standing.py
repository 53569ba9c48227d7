"""How a match stands, for its scoreboard and its ships' cards. All of it is open to both sides."""

from msgspec import Struct

from battles.engine.core.fleet import Side


class Standing(Struct, frozen=True, kw_only=True):
    ending: str
    """One short sentence that says what would end the game."""
    round_limit: int | None = None
    scores: dict[Side, str] = {}
    """Each side's score with its unit, such as “4 VP”. The scoreboard adds the ships left."""
    leader: Side | None = None
    """The side that would win on its score if time ran out now."""
    objectives: tuple[str, ...] = ()
    """A few words for each objective, which say how far it has got."""
    effects: dict[str, tuple[str, ...]] = {}
    """By ship, a phrase for each thing that is now other than its card says."""


def ahead(a: float, b: float) -> Side | None:
    """Name the side with the higher score, or neither if they are level."""
    return None if a == b else "a" if a > b else "b"
