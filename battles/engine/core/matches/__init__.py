"""Battles that people answer: how decisions read, and where a list of answers has got to."""
