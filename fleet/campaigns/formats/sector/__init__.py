"""The sector: a campaign that is fought over a star map."""
