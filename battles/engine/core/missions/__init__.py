"""Missions: what a battle is fought for, and where. They are data, and never code."""
