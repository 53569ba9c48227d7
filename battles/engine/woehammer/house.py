"""The house rules in which the versions of Woehammer differ."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """The rules in which versions differ. The defaults are those of the newest version."""

    rolled_orders: bool = False
    """WH2: a side has 2d6 orders and one for each commander, and not three for every two."""
    initiative: bool = True
    """WH2: the higher bid adds 1 to its side's hit rolls, until one of its orders fails."""
    joint_orders: bool = True
    """WH3: one answer may give several orders, and an order to fire may name its target."""
