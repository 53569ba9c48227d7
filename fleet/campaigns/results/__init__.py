"""From a game at the table to its one result: who flies, what was ticked, and what is told."""
