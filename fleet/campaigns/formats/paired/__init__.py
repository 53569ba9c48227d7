"""What Swiss rounds and leagues share: an organiser pairs each round, and may make a cut."""
