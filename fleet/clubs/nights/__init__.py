"""When a club meets, and who is coming."""
