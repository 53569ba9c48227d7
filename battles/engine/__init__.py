"""The rules of every game, in plain Python: no Django, I/O, clock or global state."""
