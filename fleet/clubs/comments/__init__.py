"""Talk about fixtures, nights and factions, and players’ accounts of their battles."""
