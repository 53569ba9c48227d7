"""Eagles: starfighter dogfights, flown with movement sticks."""

from battles.engine.eagles.armies import ARMIES
from battles.engine.eagles.versions import VERSIONS

RULES = VERSIONS[-1]

__all__ = ["ARMIES", "RULES", "VERSIONS"]
