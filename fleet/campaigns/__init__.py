"""Ladders, leagues and pilots' careers."""
