"""Friendly battles between stored fleets, flown by computer commanders."""
