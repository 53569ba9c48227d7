"""What every game shares: dice, fleets, decisions, events and the play loop."""
