"""The one page on which a faction is made: its parts, and the edits that each saves."""
