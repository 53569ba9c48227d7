"""What a game declares so that missions can be written for it, drawn and played."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from battles.engine.core.declarations import Scenario
from battles.engine.core.fields import Field, Option
from battles.engine.core.fleet import Side
from battles.engine.core.missions.mission import Circle, Mission, Start
from battles.engine.core.missions.words import victory_text

OWN_MISSION = "mission"
"""This is the scenario key of every mission but the stock ones."""
HAIR = 1e-7


@dataclass(frozen=True, kw_only=True)
class TerrainKind(Option):
    text: str
    rule: str
    look: Literal["rocks", "cloud", "mines"]
    """Boards and maps draw it like this."""
    hazard: bool = False
    """Whether it harms a ship that enters it. No hazard may lie where ships deploy."""
    radius: float = 2
    """A new piece is this large."""


@dataclass(frozen=True, kw_only=True)
class TableSize(Option):
    """Places run from (0, 0) to (width, height), both included."""

    width: float
    height: float

    def holds(self, place: complex, margin: float = 0) -> bool:
        across = margin <= place.real <= self.width - margin
        return across and margin <= place.imag <= self.height - margin

    def nearest(self, place: complex) -> complex:
        """Give the place on the table that is nearest to one that may be off it."""
        return complex(min(max(place.real, 0), self.width), min(max(place.imag, 0), self.height))

    def edge_beyond(self, place: complex) -> str:
        """Name the edge that a place lies furthest beyond."""
        beyond = {
            "west": -place.real,
            "east": place.real - self.width,
            "south": -place.imag,
            "north": place.imag - self.height,
        }
        return max(beyond, key=beyond.__getitem__)


@dataclass(frozen=True, kw_only=True, eq=False)
class MissionKit:
    """A place is `complex(x, y)`. A game on hexes overrides how to measure and to draw."""

    rule: str
    """The id of the house rule for missions, which their events cite."""
    tables: tuple[TableSize, ...]
    """The first table is the usual one."""
    terrain: tuple[TerrainKind, ...]
    unit: str = "″"
    """This follows a number to make it a distance."""
    grid: Literal["square", "hex"] = "square"
    """On hexes, x is a column and y a row, and places and radii are whole numbers."""
    token: float = 1.6
    """A ship is drawn this long, in board units."""
    heading_step: int = 15
    least_radius: float = 1
    most_radius: float = 12
    start_radius: float = 5
    """The usual deployment zones are this large."""
    least_start_radius: float = 2
    options: tuple[Field, ...] = ()
    """Every mission has these scenario options."""
    stock: Mapping[str, Mission] = field(default_factory=dict)
    """The game's own missions, by the scenario key that chooses each."""

    def distance(self, one: complex, other: complex) -> float:
        return abs(one - other)

    def on_board(self, place: complex) -> complex:
        """Convert a place to the units of a story's `Board`."""
        return place

    def board_size(self, table: TableSize) -> tuple[float, float]:
        return table.width, table.height

    def covers(self, circle: Circle, place: complex) -> bool:
        return self.distance(circle.centre, place) <= circle.radius + HAIR

    def table_of(self, mission: Mission) -> TableSize:
        return next((table for table in self.tables if table.key == mission.table), self.tables[0])

    def terrain_kind(self, key: str) -> TerrainKind | None:
        return next((kind for kind in self.terrain if kind.key == key), None)

    def start_of(self, mission: Mission, side: Side) -> Start:
        """Give a side's deployment zone. The usual ones touch the west and east edges."""
        if start := mission.force(side).start:
            return start
        table, radius = self.table_of(mission), self.start_radius
        x, heading = (radius, 0) if side == "a" else (table.width - radius, 180)
        return Start(x=x, y=table.height // 2, radius=radius, heading=heading)

    def scenario_of(self, mission: Mission) -> Scenario:
        key = next((key for key, stock in self.stock.items() if stock == mission), OWN_MISSION)
        return Scenario(
            key=key,
            name=mission.name,
            text=" ".join(filter(None, (mission.summary, *victory_text(mission)))),
            rule=self.rule,
            options=self.options,
            mirrored=mission.mirrored,
            mission=mission,
        )

    @cached_property
    def scenarios(self) -> tuple[Scenario, ...]:
        """The stock missions, which a game lists after its other scenarios."""
        return tuple(map(self.scenario_of, self.stock.values()))
