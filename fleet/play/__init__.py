"""Battles: those that people play, those that are simulated, and the lab's studies."""
