"""Woehammer: capital ships that lose systems instead of hull points."""

from battles.engine.woehammer.rules import Woehammer

RULES = Woehammer()
