"""WH12: the table's edges, and the terrain within them."""

from collections.abc import Iterable

from battles.engine.core.missions.kit import TableSize, TerrainKind
from battles.engine.core.missions.mission import Terrain

SIZE = 48
"""WH2: each side of the usual table is this many inches long."""
USUAL_TABLE = TableSize("standard", "48″ square", width=SIZE, height=SIZE)
SAFE_RUN = 4
"""A ship may run this many inches through asteroids unharmed."""
VEIL = 8
"""Shots into or out of a nebula reach only this many inches."""
HAZARD_DICE = 3

ASTEROID, NEBULA, MINES = "asteroid", "nebula", "mines"
TERRAIN = (
    TerrainKind(
        ASTEROID,
        "Asteroid field",
        text=f"Shots that cross it are −1 to hit. A ship that touches it in a run of more than "
        f"{SAFE_RUN}″ rolls {HAZARD_DICE} dice, and each 4+ is a hit that armour may save.",
        rule="WH12",
        look="rocks",
        hazard=True,
        radius=4,
    ),
    TerrainKind(
        NEBULA,
        "Nebula",
        text=f"A ship inside it can fire, and be fired at, only within {VEIL}″.",
        rule="WH12",
        look="cloud",
        radius=6,
    ),
    TerrainKind(
        MINES,
        "Minefield",
        text=f"A ship that touches it in a run of any length rolls {HAZARD_DICE} dice, and each 4+ "
        "is a hit that nothing can stop.",
        rule="WH12",
        look="mines",
        hazard=True,
        radius=3,
    ),
)


def touches(piece: Terrain, start: complex, end: complex) -> bool:
    """Whether any of a straight line lies within a piece of terrain."""
    dx, dy = end.real - start.real, end.imag - start.imag
    x, y = piece.x - start.real, piece.y - start.imag
    along = (x * dx + y * dy) / (dx * dx + dy * dy or 1)
    along = 0 if along < 0 else 1 if along > 1 else along
    x, y = x - along * dx, y - along * dy
    return x * x + y * y <= piece.radius * piece.radius


class Space:
    def __init__(self, size: TableSize, terrain: Iterable[Terrain] = ()) -> None:
        self.size, pieces = size, tuple(terrain)
        self.rocks = [piece for piece in pieces if piece.kind == ASTEROID]
        self.clouds = [piece for piece in pieces if piece.kind == NEBULA]
        self.hazards = [piece for piece in pieces if piece.kind != NEBULA]
        self._obscured: dict[tuple[complex, complex], bool] = {}

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.size.width and 0 <= y <= self.size.height

    def veils(self, place: complex) -> bool:
        return any(touches(cloud, place, place) for cloud in self.clouds)

    def obscures(self, start: complex, end: complex) -> bool:
        """One volley asks about the same line many times, so the answers are kept."""
        if (known := self._obscured.get((start, end))) is None:
            known = self._obscured[start, end] = any(touches(r, start, end) for r in self.rocks)
        return known

    def dangers(self, start: complex, end: complex, distance: float) -> list[str]:
        """Name each kind of terrain that attacks a run of this length. Each kind attacks once."""
        if not distance:
            return []
        touched = {piece.kind for piece in self.hazards if touches(piece, start, end)}
        kinds = (ASTEROID, MINES) if distance > SAFE_RUN else (MINES,)
        return [kind for kind in kinds if kind in touched]


OPEN_SPACE = Space(USUAL_TABLE)
