"""Writing an operation, and passing it on."""
