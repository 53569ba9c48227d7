"""Forecasts and the evidence for prices, for any game, from the same rules that fight battles."""
