"""Who is in a campaign, and with which fleet."""
