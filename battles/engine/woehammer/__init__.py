"""Woehammer: capital ships that lose systems instead of hull points."""

from battles.engine.woehammer.army_lists import ARMIES
from battles.engine.woehammer.primer import PRIMER
from battles.engine.woehammer.versions import VERSIONS

__all__ = ["ARMIES", "PRIMER", "VERSIONS"]
