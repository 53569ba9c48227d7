"""What the sector's pages and its picture show."""
