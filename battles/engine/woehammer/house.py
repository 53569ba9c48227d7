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
    all_hands: bool = True
    """WH6: a repair order rolls a die for each hit on the ship, and not one die."""
    missions: bool = True
    """WH10–WH12: the rulebook has abilities, missions and terrain."""
    waives_idle_traits: bool = True
    """WH9: a trait that can do nothing on a ship costs nothing."""
