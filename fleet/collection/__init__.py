"""What a player owns: factions and their army lists, designs, pilots, traits and fleets."""
