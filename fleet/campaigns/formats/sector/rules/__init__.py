"""The map, who holds it and what the computer does, in plain Python."""
