"""Eagles: starfighter dogfights, flown with movement sticks."""

from battles.engine.eagles.army_lists import ARMIES
from battles.engine.eagles.versions import VERSIONS

RULES = VERSIONS[-1]

__all__ = ["ARMIES", "RULES", "VERSIONS"]
