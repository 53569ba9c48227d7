"""What a season is told by: briefings, headlines and honours."""
