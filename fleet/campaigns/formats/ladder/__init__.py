"""The ladder: players meet whom they like, and are ranked by rating."""
