"""The campaign formats."""
