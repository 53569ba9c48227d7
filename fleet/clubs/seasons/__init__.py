"""A club’s campaigns, and what lasts from one to the next."""
