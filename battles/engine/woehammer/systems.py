"""The five systems of a ship, and the morale of those whom it carries."""

from collections.abc import Mapping

WEAPONS = "weapons"
SHIELDS = "shields"
PROPULSION = "propulsion"
TRANSPORTED = "transported"
NAVIGATION = "navigation"

SYSTEMS = (WEAPONS, SHIELDS, PROPULSION, TRANSPORTED, NAVIGATION)
"""W1: every ship has these systems."""

SYSTEM_NAMES = {
    WEAPONS: "Weapons",
    SHIELDS: "Shields",
    PROPULSION: "Propulsion",
    TRANSPORTED: "Transported units",
    NAVIGATION: "Navigation",
}

SYSTEM_TABLE = {1: WEAPONS, 2: WEAPONS, 3: SHIELDS, 4: PROPULSION, 5: TRANSPORTED, 6: NAVIGATION}
"""W3: the face of a die picks the system that is hit."""

FAILED = 2
"""W9: the hits at which a system fails."""

MORALE = ("broken", "wavering", "nervous", "steady", "confident")
"""WH5. A level's place here is its worth in a landing."""
BROKEN, STEADY, CONFIDENT = 0, 3, 4

Damage = Mapping[str, int]
"""Hits by system."""


def margin(damage: Damage) -> int:
    """W10: the fewest further hits that leave two systems failed. At 0 the ship is destroyed."""
    *_, second, worst = sorted(damage.values())
    return 2 * FAILED - worst - second


def deadliest(damage: Damage) -> str:
    """The system where one more hit brings a ship nearest to destruction."""
    return max((system for system in SYSTEMS if damage[system] < FAILED), key=damage.__getitem__)
