"""Battles that people fly: against the computer, a friend, or a campaign opponent."""
