"""Factions: a name, a look, and traits bought from a budget."""
