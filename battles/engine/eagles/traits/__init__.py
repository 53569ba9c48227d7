"""Every trait on offer (E7, EH9), each with its text, price and effect."""

from battles.engine.eagles.traits.factions import FACTION_TRAITS
from battles.engine.eagles.traits.ships import SHIP_TRAITS
from battles.engine.eagles.traits.talents import TALENTS
from battles.engine.eagles.traits.weapons import WEAPON_TRAITS

__all__ = ["FACTION_TRAITS", "SHIP_TRAITS", "TALENTS", "WEAPON_TRAITS"]
