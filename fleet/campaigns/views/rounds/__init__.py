"""The pages of a day in the hall."""
