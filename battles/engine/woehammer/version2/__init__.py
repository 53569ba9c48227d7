"""The commander, the words and the stock in which version 2 differs from the newest rules."""
