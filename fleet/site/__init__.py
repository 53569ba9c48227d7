"""Settings, root URLs and the command line: what wires the apps together."""
