"""The versions of Woehammer, and how they differ. Their prices are in `prices/`."""

from battles.engine.woehammer.rules import Woehammer


class Woehammer2(Woehammer):
    version = "2"


VERSIONS = (Woehammer2(),)
"""The versions run from oldest to newest."""
