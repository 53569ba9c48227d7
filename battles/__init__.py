"""The embedded rules app: the engine, and the stored battles that it produces."""
