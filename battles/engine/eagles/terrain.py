"""EH15: the three kinds of terrain."""

from battles.engine.core.missions.kit import TerrainKind

ASTEROID = TerrainKind(
    "asteroid",
    "Asteroid",
    rule="EH15",
    look="rocks",
    hazard=True,
    text="It gives cover, and may wreck a ship that flies through it.",
)
CLOUD = TerrainKind(
    "cloud",
    "Dust cloud",
    rule="EH15",
    look="cloud",
    radius=4,
    text="A shot into it, out of it or through it can be made only from close by.",
)
MINES = TerrainKind(
    "mines",
    "Minefield",
    rule="EH15",
    look="mines",
    hazard=True,
    radius=3,
    text="It may damage a ship that flies through it, and the faster the likelier.",
)
