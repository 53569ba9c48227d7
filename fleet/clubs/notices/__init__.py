"""The inbox and its mail. It lies low in the layers, so that any app can write a notice."""
