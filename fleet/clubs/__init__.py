"""Clubs, and what tells their members that something waits for them."""
