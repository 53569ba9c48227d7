"""Runs granian's web processes and the task workers, and restarts any that die.

This process never loads the site, so it stays small and outlives whatever fails in it.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from fleet.hosting.addresses import is_listening
from fleet.hosting.environment import PARENT

THREADS = 4
GRACE_SECONDS = 8
_LOG_TO_STDERR = {
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {"_granian": {"handlers": ["stderr"], "propagate": False}},
}


def leave_with_parent() -> None:
    """In a child of `serve`: stop if that is killed outright, so that no orphan holds the port."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        os._exit(1)

    # On Windows a parent's id outlives it, so there is nothing to watch.
    if (parent := os.environ.get(PARENT)) and os.name == "posix":
        threading.Thread(target=watch, args=[int(parent)], daemon=True).start()


def start_child(arguments: Sequence[str]) -> "subprocess.Popen[bytes]":
    """Another Python, which finds the same code as this one whatever folder it starts in."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), PARENT: str(os.getpid())}
    return subprocess.Popen([sys.executable, "-P", *arguments], env=environment)


def _load_site(parent: int, module: str) -> Any:
    # A forked process starts with its parent's handlers, which would swallow a signal to stop.
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, signal.SIG_DFL)
    os.environ[PARENT] = str(parent)
    leave_with_parent()
    return import_module(module).application


class Workers:
    """Keeps so many worker processes running, for the length of a `with` block."""

    def __init__(self, arguments: Sequence[str], count: int) -> None:
        self.arguments = arguments
        self.processes = [start_child(arguments) for _ in range(count)]
        self.stopping = threading.Event()
        self.watcher = threading.Thread(target=self._restart_the_dead, daemon=True)

    def __enter__(self) -> None:
        self.watcher.start()

    def __exit__(self, *error: object) -> None:
        self.stopping.set()
        self.watcher.join()
        for process in self.processes:
            process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for process in self.processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(0, deadline - time.monotonic()))
            process.kill()
            process.wait()

    def _restart_the_dead(self) -> None:
        while not self.stopping.wait(1):
            for place, process in enumerate(self.processes):
                if (status := process.poll()) is not None:
                    # Even the message can fail, on a full disk. The next round tries again.
                    with suppress(OSError):
                        self.processes[place] = start_child(self.arguments)
                        print(f"A worker stopped ({status}); started another.", file=sys.stderr)


def when_listening(address: str, port: int, announce: Callable[[], None]) -> None:
    def wait() -> None:
        while not is_listening(address, port):
            time.sleep(0.1)
        announce()

    threading.Thread(target=wait, daemon=True).start()


def serve_pages(wsgi_module: str, address: str, port: int, processes: int) -> None:
    """Serve until SIGTERM or Ctrl-C, letting the requests in hand finish."""
    while True:
        server = Granian(
            wsgi_module,
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            workers=processes,
            blocking_threads=THREADS,
            blocking_threads_idle_timeout=600,
            respawn_failed_workers=True,
            workers_kill_timeout=GRACE_SECONDS,
            log_level=LogLevels.error,
            log_dictconfig=_LOG_TO_STDERR,
        )
        # Granian gives up when a process dies twice in a few seconds. A site should not.
        with suppress(SystemExit):
            server.serve(target_loader=partial(_load_site, os.getpid()))
        time.sleep(0 if server.interrupt_signal else 1)
        if server.interrupt_signal:
            return
