"""One search, of a user's own things, the rules and the manual."""
