"""Galactica: starfighters on a hex map, flown by secret plans."""

from battles.engine.galactica.army_lists import ARMIES
from battles.engine.galactica.primer import PRIMER
from battles.engine.galactica.versions import VERSIONS

__all__ = ["ARMIES", "PRIMER", "VERSIONS"]
