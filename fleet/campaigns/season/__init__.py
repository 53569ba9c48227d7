"""The arithmetic of a season: ratings, pairings, standings and careers. No Django here."""
