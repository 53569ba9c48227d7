"""From a game at the table to its one result: reports, disputes, rulings and forfeits."""
