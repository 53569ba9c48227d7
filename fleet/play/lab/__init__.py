"""Evidence from simulated battles: odds, forecasts and balance checks."""
