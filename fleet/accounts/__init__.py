"""Users, their API tokens, and signing up."""
