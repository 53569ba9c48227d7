"""The processes that `serve` starts: it restarts them, and they never outlive it."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from fleet.hosting.environment import PARENT

GRACE_SECONDS = 8
_UNDER_NOHUP = hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN


def stop_on_hangup() -> None:
    """Treat a closed terminal as SIGTERM, unless under `nohup`. Granian would only reload."""
    if hasattr(signal, "SIGHUP"):
        stop = signal.SIG_IGN if _UNDER_NOHUP else lambda *_: signal.raise_signal(signal.SIGTERM)
        signal.signal(signal.SIGHUP, stop)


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
