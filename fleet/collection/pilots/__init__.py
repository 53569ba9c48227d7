"""Pilots, and the battles that they have flown."""
