"""The versions of Eagles, and how they differ. Their prices are in `prices/`."""

from battles.engine.eagles.rules import Eagles


class Eagles2(Eagles):
    version = "2"


class Eagles3(Eagles):
    version = "3"


VERSIONS = (Eagles2(), Eagles3())
"""From oldest to newest."""
