"""Spending requisition: what is on offer, what may be bought, and the purchases themselves."""
