"""Missions in Woehammer: their play, the commander's courses, and the stock ones."""
