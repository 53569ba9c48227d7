"""A report retold for people: words for the story, and shapes for the replay.

Narrators read a report's events and nothing else. They never consult today's traits, prices or
rules, so a stored report reads the same in every later release.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.core.direction import isolated
from battles.engine.core.events import Event
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.report import Report

SIDE_COLOURS = {"a": "blue", "b": "orange"}
"""How the board tells the sides apart, and so how words do when both have the same name."""
_OF_THE_LOSER = {
    "No enemy ship is left on the table.": "{} has no ship left on the table.",
    "Every enemy craft is destroyed.": "{} has lost every craft.",
    "Every enemy ship is destroyed or driven off.": "{} has no ship left to fly.",
    "The other side resigned.": "{} resigned.",
}
QUARTERS = {"fore": (-45, 45), "port": (45, 135), "aft": (135, 225), "starboard": (225, 315)}


class Pose(Struct, frozen=True, array_like=True):
    """A place in board units with y upwards, and a heading in degrees anticlockwise from +x."""

    x: float
    y: float
    heading: float


class Feature(Struct, frozen=True, kw_only=True):
    kind: Literal["obstacle", "objective", "zone", "deployment", "exit", "item", "terrain"]
    x: float
    y: float
    radius: float
    label: str = ""
    key: str = ""
    """Beats refer to a mission's feature by its key."""
    side: str = ""
    look: str = ""
    """Terrain looks like `rocks`, a `cloud` or `mines`."""
    width: float = 0
    height: float = 0
    """An exit is a rectangle of this width and height about its centre, and has no radius."""


class Board(Struct, frozen=True, kw_only=True):
    """The playing area, from (0, 0) to (width, height).

    Hexes are pointy-topped, with centres one unit apart. The centre of the hex in column c of
    row r is at x = c + 0.5, plus 0.5 more on odd rows, and y = (r + 2/3) × √3/2.
    """

    width: float
    height: float
    grid: Literal["square", "hex"]
    token: float
    """How long to draw a ship, in board units."""
    features: tuple[Feature, ...] = ()


class Gauge(Struct, frozen=True, array_like=True):
    """Harm taken, as so many boxes ticked out of so many."""

    label: str
    value: int
    most: int


class Shot(Struct, frozen=True, kw_only=True):
    target: str
    hit: bool
    style: Literal["gun", "missile", "scan"] = "gun"


class Arc(Struct, frozen=True):
    """Where a weapon bears, in degrees anticlockwise from the nose, and how far in board units."""

    label: str
    start: float
    end: float
    reach: float


class Profile(Struct, frozen=True, kw_only=True):
    """What stays the same about a ship all through a battle."""

    name: str
    crew: dict[str, str] = {}
    """These are the names of those who fly with the pilot, by seat."""
    size: float = 1
    """The ship is drawn this long, where an ordinary ship's length is 1."""
    arcs: tuple[Arc, ...] = ()
    mark: str = ""
    """The objectives that single this ship out, in a few words."""


class Beat(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One moment. `round`, `rule` and `exception` are filled in from its event."""

    text: str
    brief: str = ""
    """A short line without the dice and modifiers, for a match's log, where `text` is long."""
    ship: str = ""
    dice: tuple[int, ...] = ()
    major: bool = False
    """Whether the short story keeps it: hits, kills and turning points."""
    path: tuple[Pose, ...] = ()
    """Where `ship` flies, from its start to its end."""
    boosted: bool = False
    """Draw the path as a bright trail."""
    shot: Shot | None = None
    places: dict[str, Pose] = {}
    """Ships that are put down without flying there."""
    gauges: dict[str, tuple[Gauge, ...]] = {}
    """All the gauges of each ship whose gauges change."""
    tags: dict[str, str] = {}
    """A few words beside a ship, such as its speed, until the next tag replaces them."""
    leaves: Literal["", "destroyed", "escaped"] = ""
    mission: bool = False
    """Whether `ship` does what the scenario sent it to do: a scan, a landing or a getaway."""
    holders: dict[str, str] = {}
    """The side that now holds each zone that has changed hands, or blank for neither."""
    carrying: dict[str, str] = {}
    """The ship that now carries each item that has changed hands, or blank for none."""
    dropped: dict[str, Pose] = {}
    """Where items now lie."""
    spent: tuple[str, ...] = ()
    """These features have no further part to play."""
    scores: dict[Side, int] = {}
    """Both sides' victory points in a mission, whenever either changes."""
    ability: str = ""
    """The name of the ability that `ship` uses. Like the next three, it comes from the event."""
    round: int = 0
    rule: str = ""
    exception: str = ""


class Story(Struct, frozen=True):
    board: Board
    beats: tuple[Beat, ...]
    figures: dict[str, dict[str, int | str]]
    """The figures are keyed by ship id, then by heading. Every ship has the same headings."""
    profiles: dict[str, Profile]


def fleet_name(report: Report, side: Side) -> str:
    """What to call a side: by its fleet, with its colour if both fleets have one name."""
    names = {each: str(report.fleets[each]["name"]) for each in SIDES}
    return f"{names[side]} ({SIDE_COLOURS[side]})" if names["a"] == names["b"] else names[side]


def why_it_ended(report: Report, winner: Side | None, reason: str) -> str:
    """Events give some reasons as the winner would put them. Name the loser, for any reader."""
    if winner and reason in _OF_THE_LOSER:
        return _OF_THE_LOSER[reason].format(fleet_name(report, OPPONENT[winner]))
    return reason


def told_apart(ships: Sequence[tuple[str, Side, str]]) -> dict[str, str]:
    """What to call each (id, side, name): with a number or a colour, if it has namesakes."""
    uses, so_far = Counter((side, name) for _, side, name in ships), Counter[tuple[Side, str]]()
    called = {}
    for ship, side, name in ships:
        so_far[side, name] += 1
        gap = "." if name[-1:].isdigit() else " "
        number = f"{gap}{so_far[side, name]}" if uses[side, name] > 1 else ""
        opposed = uses[OPPONENT[side], name]
        called[ship] = name + number + (f" ({SIDE_COLOURS[side]})" if opposed else "")
    return called


class Narrator(ABC):
    """A subclass tells each event in a method named `on_<type>`, which returns a beat or None."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.ships = {ship.id: ship for ship in report.ships}
        self._names = told_apart([(s.id, s.side, s.pilot or s.design) for s in report.ships])

    @abstractmethod
    def board(self) -> Board:
        """Describe the board. This is called after every event has been told."""

    @abstractmethod
    def figures(self, ship: str) -> dict[str, int | str]:
        """Give each ship's figures besides its kills and fate, once every event has been told."""

    def size(self, stats: Mapping[str, Any]) -> float:
        """How long to draw a design with these statistics, where an ordinary ship is 1."""
        return 1

    def arcs(self, weapon: Mapping[str, Any]) -> Iterator[Arc]:
        """Where a weapon of the report's fleet file bears, before any trait."""
        return iter(())

    def story(self) -> Story:
        beats = []
        for event in self.report.events:
            tell = getattr(self, f"on_{event['type']}", None)
            if tell and (beat := tell(event)):
                beats.append(
                    replace(
                        beat,
                        text=isolated(beat.text),
                        brief=isolated(beat.brief),
                        ability=event["trait"] if event["type"] == "ability" else "",
                        round=event["round"],
                        rule=event["rule"],
                        exception=event.get("exception") or "",
                    )
                )
        figures = {ship: self.figures(ship) for ship in self.ships}
        return Story(self.board(), tuple(beats), figures, self._profiles())

    def _profiles(self) -> dict[str, Profile]:
        return {
            ship_id: Profile(
                name=self.name(ship_id),
                crew={seat: ship[seat]["name"] for seat in ship if seat not in ("design", "pilot")},
                size=self.size(ship["design"]["stats"]),
                arcs=tuple(arc for gun in ship["design"]["weapons"] for arc in self.arcs(gun)),
            )
            for ship_id, ship in zip(self.ships, self.report.filed_ships(), strict=True)
        }

    def name(self, ship_id: str) -> str:
        return self._names[ship_id]

    def fleet_name(self, side: Literal["a", "b"]) -> str:
        return fleet_name(self.report, side)

    def on_destroyed(self, event: Event) -> Beat:
        by = f" by {self.name(event['by'])}" if event["by"] else ""
        text = f"{self.name(event['ship'])} is destroyed{by}."
        return Beat(text=text, ship=event["ship"], major=True, leaves="destroyed")

    def on_escaped(self, event: Event) -> Beat:
        text = f"{self.name(event['ship'])} leaves the battle."
        return Beat(text=text, ship=event["ship"], major=True, leaves="escaped")

    def on_end(self, event: Event) -> Beat:
        verdict = f"{self.fleet_name(event['winner'])} wins." if event["winner"] else "A draw."
        reason = why_it_ended(self.report, event["winner"], event["reason"])
        return Beat(text=f"{verdict} {reason}", major=True)
