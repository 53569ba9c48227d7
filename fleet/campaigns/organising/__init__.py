"""A season keeps its rules: pricing fleets under its version, and moving it to another."""
