"""The maintainer's tools for fitting and checking prices: `python -m battles.balance`."""
