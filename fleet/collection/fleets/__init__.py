"""Fleets: ships with their crews, built to a points limit."""
