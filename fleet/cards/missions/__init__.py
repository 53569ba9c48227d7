"""A mission on paper."""
