"""Players’ own traits: what they can say, what they cost, and how files hold them."""
