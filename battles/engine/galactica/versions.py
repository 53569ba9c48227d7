"""The versions of Galactica, and how they differ. Their prices are in `prices/`."""

from battles.engine.galactica.rules import Galactica


class Galactica2(Galactica):
    version = "2"


class Galactica3(Galactica):
    version = "3"


VERSIONS = (Galactica2(), Galactica3())
"""From oldest to newest."""
