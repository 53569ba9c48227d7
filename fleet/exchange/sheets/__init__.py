"""Spreadsheets, as CSV or xlsx, to and from the values of a fleet or a roster."""
