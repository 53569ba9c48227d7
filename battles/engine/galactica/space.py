"""GH5 and GH15: the map that a battle is fought on, and the terrain in its hexes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from battles.engine.core.missions.kit import TableSize, TerrainKind
from battles.engine.galactica.hexes import COLUMNS, ROWS, column_and_row, hex_at

SAFE_SPEED = 4
"""GH15: a craft at this speed or less can thread its way between asteroids."""
STRIKES_ON = 1
"""GH15: each die that shows this or less is an asteroid that strikes the craft."""
MINE_ON, MINE_DICE = 3, 3
"""GH15: a die of the first or more sets off a mine, which rolls the second many dice of damage."""
CLOUD_SIGHT = 2
"""GH15: attacks into or out of a cloud reach only this many hexes."""

ASTEROIDS, MINES, CLOUD = TERRAIN = (
    TerrainKind(
        "asteroid",
        "Asteroids",
        rule="GH15",
        look="rocks",
        hazard=True,
        text=f"A craft faster than {SAFE_SPEED} rolls a die for each of their hexes that it "
        f"entered, and each {STRIKES_ON} ticks a body box.",
    ),
    TerrainKind(
        "mines",
        "Minefield",
        rule="GH15",
        look="mines",
        hazard=True,
        text=f"A craft that entered any of its hexes, at any speed, rolls one die. On {MINE_ON} "
        f"or more it takes {MINE_DICE}d6 − shields on the damage chart.",
    ),
    TerrainKind(
        "cloud",
        "Ion cloud",
        rule="GH15",
        look="cloud",
        radius=3,
        text=f"A craft in it can attack, be attacked, tail and be tailed only within {CLOUD_SIGHT} "
        "hexes.",
    ),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Space:
    columns: int = COLUMNS
    rows: int = ROWS
    asteroids: frozenset[int] = frozenset()
    mines: frozenset[int] = frozenset()
    clouds: frozenset[int] = frozenset()

    @cached_property
    def hexes(self) -> frozenset[int]:
        return frozenset(hex_at(x, y) for x in range(self.columns) for y in range(self.rows))

    @cached_property
    def hazards(self) -> frozenset[int]:
        return self.asteroids | self.mines

    @cached_property
    def clear(self) -> frozenset[int]:
        """The hexes that any craft can enter without harm."""
        return self.hexes - self.hazards

    @cached_property
    def borders(self) -> dict[str, frozenset[int]]:
        """The hexes along each edge of the map."""
        columns, rows = range(self.columns), range(self.rows)
        return {
            "west": frozenset(hex_at(0, y) for y in rows),
            "east": frozenset(hex_at(columns[-1], y) for y in rows),
            "south": frozenset(hex_at(x, 0) for x in columns),
            "north": frozenset(hex_at(x, rows[-1]) for x in columns),
        }

    def edge_beyond(self, place: int) -> str:
        """Name the edge that a craft crosses to reach this hex, which is just off the map."""
        table = TableSize("map", "Map", width=self.columns - 1, height=self.rows - 1)
        return table.edge_beyond(complex(*column_and_row(place)))

    def room(self, place: int) -> int:
        """How many hexes a craft can fly from here, whichever way, and still be on the map."""
        column, row = column_and_row(place)
        return min(column, row, self.columns - 1 - column, self.rows - 1 - row)

    def asteroid_dice(self, entered: Iterable[int], speed: int) -> int:
        """GH15: how many dice a craft rolls for asteroids, in a move through these hexes."""
        return sum(map(self.asteroids.__contains__, entered)) if speed > SAFE_SPEED else 0

    def hides(self, here: int, there: int) -> bool:
        return here in self.clouds or there in self.clouds


OPEN_SPACE = Space()
