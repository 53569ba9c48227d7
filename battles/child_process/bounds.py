"""Bounds that the system enforces, for work whose size cannot be known beforehand."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

is_child = False
"""They fall on a whole process, so only one that does nothing else takes them on."""


@contextmanager
def bounded(megabytes: int, seconds: float) -> Iterator[None]:
    """Asking for more memory fails, and using more processor time ends the process."""
    if not is_child or sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    most = megabytes << 20 if soft == resource.RLIM_INFINITY else min(soft, megabytes << 20)
    resource.setrlimit(resource.RLIMIT_DATA, (most, hard))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
