"""Missions in Woehammer: how they are played, how the commander flies them, and the stock ones."""
