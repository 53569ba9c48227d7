"""The traits that a player has written, for their designs, pilots and factions to take."""
