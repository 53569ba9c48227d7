"""Army lists: what a faction may field, whether a fleet keeps to it, and its file."""
