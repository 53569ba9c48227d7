"""Work that needs much memory, done in another process, which gives it all back as it ends.

A function that is called this way takes and returns plain values. Its module loads neither the
site nor a game, so that the process starts in a few hundredths of a second.
"""
