"""The routes of campaigns, and of all that is in them."""
