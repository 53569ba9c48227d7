"""Ship cards: in print, on screen and at the table."""
