"""An operation as its author wrote it: the data, its file and its problems. None needs Django."""
