"""The views and forms of clubs, comments and the inbox."""
