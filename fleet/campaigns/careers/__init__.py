"""What becomes of an entry's pilots and ships over a season."""
