"""The pages that start a match, and the requests of the playing screen."""
