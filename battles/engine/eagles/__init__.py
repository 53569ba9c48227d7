"""Eagles: starfighter dogfights, flown with movement sticks."""

from battles.engine.eagles.army_lists import ARMIES
from battles.engine.eagles.primer import PRIMER
from battles.engine.eagles.versions import VERSIONS

__all__ = ["ARMIES", "PRIMER", "VERSIONS"]
