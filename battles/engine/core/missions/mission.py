"""A mission as the rules see it: frozen data, whose places are in its game's own units.

Headings are in degrees anticlockwise from +x. East is +x, and north is +y.
"""

from dataclasses import dataclass

from msgspec import Struct

from battles.engine.core.fields import Option
from battles.engine.core.fleet import SIDES, Ship, Side

MAX_ROUNDS = 30
MAX_ZONES = 20
MAX_TERRAIN = 60
MAX_OBJECTIVES = 20
MAX_WAVES = 8
MAX_GROUPS = 12
MAX_OWN_SHIPS = 24
"""A mission may bring this many ships of its own, in all its groups together."""
MAX_VICTORY_POINTS = 1000
MAX_SUMMARY = 400
MAX_BRIEFING = 4000
LEAST_SHARE, MOST_SHARE = 10, 400
MOST_HELD_BACK = 90
"""The waves of one side may hold back this percentage of its fleet between them."""

USUAL_ROUNDS = 8
BOTH = "both"
FLAGSHIP = "flagship"
"""An objective marks a fleet's costliest ship with this word, in place of a group's key."""
EDGES = tuple(Option(key, key.capitalize()) for key in ("north", "east", "south", "west"))


@dataclass(frozen=True, kw_only=True)
class ObjectiveKind(Option):
    text: str
    needs: tuple[str, ...]
    """An objective of this kind must fill in these fields of `Objective`."""
    takes: tuple[str, ...] = ()
    """It may also fill in these. All kinds have a side, points, a name and `decisive`."""


HOLD, DESTROY, PROTECT, EXIT = "hold", "destroy", "protect", "exit"
REACH, SCAN, RETRIEVE, SURVIVE = "reach", "scan", "retrieve", "survive"
OBJECTIVE_KINDS = {
    kind.key: kind
    for kind in (
        ObjectiveKind(
            HOLD,
            "Hold a zone",
            text="A side scores if it alone has a ship in the zone as a round ends.",
            needs=("zone",),
            takes=("round", "count"),
        ),
        ObjectiveKind(
            DESTROY,
            "Destroy a marked ship",
            text="A side scores for each marked enemy ship that is destroyed or driven off.",
            needs=("ship",),
            takes=("count",),
        ),
        ObjectiveKind(
            PROTECT,
            "Protect a marked ship",
            text="At the end, a side scores for each of its marked ships that it has not lost.",
            needs=("ship",),
            takes=("count",),
        ),
        ObjectiveKind(
            EXIT,
            "Get ships off an edge",
            text="A side scores for each ship that flies off that edge of the table.",
            needs=("edge",),
            takes=("ship", "round", "count"),
        ),
        ObjectiveKind(
            REACH,
            "Get ships into a zone",
            text="A ship that ends a move in the zone scores, and leaves the battle safely.",
            needs=("zone",),
            takes=("ship", "round", "count"),
        ),
        ObjectiveKind(
            SCAN,
            "Scan a zone",
            text="A side scores once, when one of its ships first ends a move in the zone.",
            needs=("zone",),
            takes=("ship", "round"),
        ),
        ObjectiveKind(
            RETRIEVE,
            "Pick something up and bring it home",
            text=(
                "A ship that ends a move in the zone picks up the cargo, and scores when it ends "
                "one at home. Home is where its side deployed, unless a zone is named. A ship "
                "that is lost drops the cargo where it was."
            ),
            needs=("zone",),
            takes=("home", "ship", "round"),
        ),
        ObjectiveKind(
            SURVIVE,
            "Survive until a round",
            text=(
                "A side scores if it still has a ship on the table as that round ends, or when the "
                "enemy has none left."
            ),
            needs=("round",),
            takes=("ship",),
        ),
    )
}


class Circle(Struct, frozen=True, kw_only=True):
    x: float
    y: float
    radius: float

    @property
    def centre(self) -> complex:
        return complex(self.x, self.y)


class Zone(Circle, frozen=True, kw_only=True):
    key: str
    name: str = ""

    @property
    def label(self) -> str:
        return self.name or self.key.replace("_", " ").capitalize()


class Terrain(Circle, frozen=True, kw_only=True):
    kind: str


class Start(Circle, frozen=True, kw_only=True):
    """Where ships come on to the table, and which way they face."""

    heading: int = 0


class Wave(Start, frozen=True, kw_only=True):
    """Part of a side's own fleet, which arrives as a later round begins."""

    side: Side
    round: int
    percent: int
    """This share of the fleet's ships is held back, from the end of its list."""


class Group(Start, frozen=True, kw_only=True):
    """Ships of one design that the mission brings itself. Their side flies them, free of cost."""

    key: str
    name: str = ""
    side: Side
    ship: Ship
    count: int = 1
    round: int = 1
    """They arrive as this round begins."""
    anchored: bool = False
    """An anchored ship, such as a station, never moves."""

    @property
    def label(self) -> str:
        return self.name or self.ship.design.name


class Objective(Struct, frozen=True, kw_only=True):
    side: str
    """It is for side `a`, for side `b` or for `both`."""
    kind: str
    points: int = 0
    """Each scoring is worth this many victory points."""
    name: str = ""
    zone: str = ""
    home: str = ""
    edge: str = ""
    ship: str = ""
    """The marked ships are a group, by its key, or the `flagship`. Blank means any ship."""
    round: int = 0
    """It can be scored from this round on. To survive, a side must last until this round ends."""
    decisive: bool = False
    """A side that has scored a decisive objective `count` times wins at once."""
    count: int = 1

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if self.side in (side, BOTH))


class Force(Struct, frozen=True, kw_only=True):
    """One side's part in a mission."""

    name: str = ""
    briefing: str = ""
    share: int = 100
    """Its fleet should cost this percentage of the points that the mission is played at."""
    start: Start | None = None
    """This is its deployment zone. Without one, it has the game's usual one."""


class Mission(Struct, frozen=True, kw_only=True):
    game: str
    name: str
    summary: str = ""
    table: str = ""
    """This is the key of one of the game's table sizes, or blank for the usual one."""
    rounds: int = USUAL_ROUNDS
    points: int | None = None
    """The mission was written for fleets of this size. None means the game's usual size."""
    attrition: int = 0
    """The whole enemy fleet is worth this many victory points, and each ship its share."""
    a: Force = Force()
    b: Force = Force()
    zones: tuple[Zone, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    objectives: tuple[Objective, ...] = ()
    waves: tuple[Wave, ...] = ()
    ships: tuple[Group, ...] = ()

    def force(self, side: Side) -> Force:
        return self.a if side == "a" else self.b

    def side_name(self, side: Side) -> str:
        """A side with no name goes by its colour on the board."""
        return self.force(side).name or ("Blue" if side == "a" else "Orange")

    def zone(self, key: str) -> Zone | None:
        return next((zone for zone in self.zones if zone.key == key), None)

    def group(self, key: str) -> Group | None:
        return next((group for group in self.ships if group.key == key), None)

    def budget(self, side: Side, points: int) -> int:
        """Give what a side's fleet may cost, when the mission is played at so many points."""
        return points * self.force(side).share // 100

    def most_scorings(self, objective: Objective) -> int | None:
        """Say how often a side can score an objective, unless that depends on its fleet."""
        if "count" not in OBJECTIVE_KINDS[objective.kind].takes or objective.ship == FLAGSHIP:
            return 1
        if objective.kind == HOLD:
            return max(1, self.rounds + 1 - max(1, objective.round))
        group = self.group(objective.ship)
        return group.count if group else None

    @property
    def mirrored(self) -> bool:
        """Whether both sides have the same task."""
        same_means = self.a.share == self.b.share and not self.ships and not self.waves
        return same_means and all(objective.side == BOTH for objective in self.objectives)
