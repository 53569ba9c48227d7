"""A mission's places and circles, as hexes. Its x is a column, and its y is a row."""

from dataclasses import replace
from functools import lru_cache

from battles.engine.core.missions.arrivals import Arrival
from battles.engine.core.missions.kit import MissionKit, TableSize
from battles.engine.core.missions.mission import Terrain
from battles.engine.galactica.hexes import RANGE, ROW_HEIGHT, centre, disc, hex_of
from battles.engine.galactica.space import ASTEROIDS, CLOUD, MINES, Space


class HexKit(MissionKit):
    def distance(self, one: complex, other: complex) -> float:
        """Count the hexes between two places. In a draft they may be far off the map."""
        rows = abs(one.imag - other.imag)
        across = abs(one.real + one.imag % 2 / 2 - other.real - other.imag % 2 / 2)
        return max(rows, across + rows / 2)

    def on_board(self, place: complex) -> complex:
        return centre(place.real, place.imag)

    def board_size(self, table: TableSize) -> tuple[float, float]:
        return table.width + 1.5, round((table.height + 4 / 3) * ROW_HEIGHT, 3)


@lru_cache(maxsize=32)
def space_of(table: TableSize, terrain: tuple[Terrain, ...]) -> Space:
    def filled(kind: str) -> frozenset[int]:
        pieces = (piece for piece in terrain if piece.kind == kind)
        discs = (disc(hex_of(piece.centre), int(piece.radius)) for piece in pieces)
        return empty.hexes & frozenset().union(*discs)

    empty = Space(columns=int(table.width) + 1, rows=int(table.height) + 1)
    return replace(
        empty,
        asteroids=filled(ASTEROIDS.key),
        mines=filled(MINES.key),
        clouds=filled(CLOUD.key),
    )


def berth(arrival: Arrival, space: Space) -> int:
    """Find the hex of a craft's zone that is nearest to its place, and free of hazards."""
    zone, wanted = arrival.zone, hex_of(arrival.place)
    hexes = disc(hex_of(zone.centre), int(zone.radius))
    if wanted in hexes and wanted in space.clear:
        return wanted
    return min(sorted(hexes), key=lambda each: (each not in space.clear, RANGE[each - wanted]))
