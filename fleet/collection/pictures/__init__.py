"""Pictures that players upload."""
