"""A game’s rulebook, put together from the engine for the page and the PDF. No Django."""
