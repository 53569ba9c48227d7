"""Army lists: a faction’s draft, its published editions, and its book."""
