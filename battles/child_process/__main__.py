"""The child: it answers each order on stdin, until its parent closes that or dies."""

import os
import signal
import sys
from contextlib import suppress

from battles.child_process import bounds, messages
from battles.child_process.calling import call

NICENESS = 5

if __name__ == "__main__":
    bounds.is_child = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C lets the requests in hand finish.
    if hasattr(os, "nice"):
        os.nice(NICENESS)  # Pages come first.
    with suppress(BrokenPipeError):
        while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
            messages.send(sys.stdout.buffer, call(*messages.receive(sys.stdin.buffer)))
