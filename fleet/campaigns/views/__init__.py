"""A campaign's pages. Each parses, calls a write path, and renders."""
