"""Work that needs much memory, done in another process, which gives it all back as it ends.

The modules here load neither the site nor a game, so such a process starts in a few hundredths of
a second. Their functions take and return plain values.
"""
