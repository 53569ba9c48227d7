"""Fleets, rosters and whole accounts as files, in and out."""
