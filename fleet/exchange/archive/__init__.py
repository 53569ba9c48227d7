"""The account archive: everything that a user owns, in one zip."""
