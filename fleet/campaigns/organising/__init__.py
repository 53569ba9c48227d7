"""What an organiser does to a campaign as a whole: its settings, its rules version and its end."""
