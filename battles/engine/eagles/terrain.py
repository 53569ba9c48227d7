"""EH15: the three kinds of terrain, in the words of the rulebook and the editor."""

from battles.engine.core.missions.kit import TerrainKind
from battles.engine.eagles.effects import NEARBY

MINE_DAMAGE = 2

ASTEROID = TerrainKind(
    "asteroid",
    "Asteroid",
    rule="EH15",
    look="rocks",
    hazard=True,
    text="A ship that flies into it makes a Quality roll or takes 1 damage. A shot that crosses "
    "it meets +1 defence.",
)
CLOUD = TerrainKind(
    "cloud",
    "Dust cloud",
    rule="EH15",
    look="cloud",
    radius=4,
    text=f"No shot of more than {NEARBY}″ may pass into it, out of it or through it.",
)
MINES = TerrainKind(
    "mines",
    "Minefield",
    rule="EH15",
    look="mines",
    hazard=True,
    radius=3,
    text=f"A ship that flies into it rolls a die, and takes {MINE_DAMAGE} damage unless that is "
    "more than the number of sticks in its move.",
)
TERRAIN = (ASTEROID, CLOUD, MINES)
