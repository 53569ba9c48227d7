"""Who may see what, and the public hangar."""
