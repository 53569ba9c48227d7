"""The army lists that a campaign requires or has approved."""
