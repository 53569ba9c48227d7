"""The league: everyone plays everyone."""
