"""Galactica: starfighters on a hex map, flown by secret plans."""

from battles.engine.galactica.rules import Galactica

RULES = Galactica()
