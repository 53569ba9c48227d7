"""What a game puts on a ship's card, and in the fleet pack beside it. Content only, no layout."""

from msgspec import Struct


class Stat(Struct, frozen=True):
    label: str
    value: str


class Mount(Struct, frozen=True, kw_only=True):
    """A weapon as its card shows it."""

    name: str
    arcs: tuple[tuple[float, float], ...]
    """Wedges in degrees anticlockwise from the nose: fore is (-45, 45), port is (45, 135)."""
    stats: tuple[Stat, ...]
    traits: tuple[str, ...] = ()
    """The weapon's traits are given by their printed names."""


class Table(Struct, frozen=True, kw_only=True):
    title: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Track(Struct, frozen=True, kw_only=True):
    """A row of boxes to tick, in print and in table mode. Each box holds a short mark or none."""

    key: str
    label: str
    boxes: tuple[str, ...]
    vital: bool = False
    """Whether its last box counts towards the sheet's `destroyed_at`."""


class Dial(Struct, frozen=True, kw_only=True):
    """A number that goes up and down in play. Table mode keeps it; a card has no place for it."""

    key: str
    label: str


class Sheet(Struct, frozen=True, kw_only=True):
    """The game's own part of a card. Values are those in force after traits."""

    stats: tuple[Stat, ...]
    mounts: tuple[Mount, ...] = ()
    tables: tuple[Table, ...] = ()
    tracks: tuple[Track, ...] = ()
    rules: tuple[str, ...] = ()
    """The ids of the rules that a player needs at hand to fly this ship."""
    dials: tuple[Dial, ...] = ()
    destroyed_at: int = 1
    """The ship is destroyed when this many vital tracks have their last box ticked."""


class Stick(Struct, frozen=True, kw_only=True):
    """A movement template, printed at true scale with its turns marked."""

    name: str
    text: str
    inches: float
    turn_start: float
    turn_end: float
    copies: int


class DeckCard(Struct, frozen=True, kw_only=True):
    name: str
    text: str
    copies: int
