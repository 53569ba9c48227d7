"""Swiss rounds, and the one-day event that is played in them."""
