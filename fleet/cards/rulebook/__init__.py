"""Rulebooks on paper, each with its print-and-play kit."""
