"""The pages on which a player writes a trait, and the writes that carry it to its bearers."""
