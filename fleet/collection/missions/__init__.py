"""The missions that players write, and their editor."""
