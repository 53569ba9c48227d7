"""What an organiser does in the hall: guests, forfeits, undoing, the cut and the clock."""
