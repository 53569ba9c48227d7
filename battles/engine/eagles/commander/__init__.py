"""The standard commander. It sees the table and its own cards, as a player would."""

from battles.engine.eagles.commander.standard import StandardCommander

__all__ = ["StandardCommander"]
