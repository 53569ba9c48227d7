"""Ship designs, and the designer."""
