"""An operation: a story told in missions, against an enemy that the computer flies."""
