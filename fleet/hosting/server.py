"""Runs granian's web processes, and restarts any that die.

This process never loads the site, so it stays small and outlives whatever fails in it.
"""

import ctypes
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

from granian import Granian
from granian.constants import Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from battles.child_process import calling
from fleet.hosting.addresses import is_listening
from fleet.hosting.children import GRACE_SECONDS, leave_with_parent, stop_on_hangup
from fleet.hosting.environment import PARENT, text

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""At Python's usual 700, one page looks for garbage several times among objects that it needs."""
_LOG_TO_STDERR = {
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {"_granian": {"handlers": ["stderr"], "propagate": False}},
}


def _tune_process() -> None:
    # A thread that holds SQLite's write lock should not queue long behind one that is computing.
    sys.setswitchinterval(0.002)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    calling.in_children = True
    if sys.platform == "linux":
        # glibc gives each thread a heap of its own, and learns to keep large blocks once freed.
        with suppress(AttributeError):
            ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
            ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 1024 * 1024)
            # It would also hand back, and fetch again, the buffers that compress each page.
            ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 2 * 1024 * 1024)
    if not text("DATABASE_URL"):
        # DRF would load PostgreSQL's driver regardless, at 10 MB for each process.
        sys.modules.setdefault("psycopg", None)  # type: ignore[arg-type]


def _load_site(parent: int, module: str) -> Any:
    # A forked process starts with its parent's handlers, which would swallow a signal to stop.
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, signal.SIG_DFL)
    stop_on_hangup()
    os.environ[PARENT] = str(parent)
    leave_with_parent()
    _tune_process()
    # What the site loads lasts as long as the process, so the collector need never visit it.
    application = import_module(module).application
    gc.freeze()
    return application


def when_listening(address: str, port: int, announce: Callable[[], None]) -> None:
    def wait() -> None:
        while not is_listening(address, port):
            time.sleep(0.1)
        announce()

    threading.Thread(target=wait, daemon=True).start()


def serve_pages(asgi_module: str, address: str, port: int, count: int) -> None:
    """Serve until SIGTERM, Ctrl-C or a hang-up, letting the requests in hand finish."""
    while True:
        server = Granian(
            asgi_module,
            address=address,
            port=port,
            interface=Interfaces.ASGINL,
            websockets=False,
            workers=count,
            http1_settings=HTTP1Settings(max_buffer_size=128 * 1024),
            respawn_failed_workers=True,
            workers_kill_timeout=GRACE_SECONDS,
            log_level=LogLevels.error,
            log_dictconfig=_LOG_TO_STDERR,
        )
        server.on_startup(stop_on_hangup)
        # Granian gives up when a process dies twice in a few seconds. A site should not.
        with suppress(SystemExit):
            server.serve(target_loader=partial(_load_site, os.getpid()))
        time.sleep(0 if server.interrupt_signal else 1)
        if server.interrupt_signal:
            return
