"""Calls a function in a child process. A command, which soon ends anyway, calls it itself."""

import os
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pkgutil import resolve_name
from typing import Any

import msgspec

from battles.child_process import messages

LINGER_SECONDS = 5.0
INHERITED = (
    *("LANG", "LC_ALL", "LC_CTYPE", "PYTHONHOME", "PYTHONPYCACHEPREFIX", "PYTHONUTF8"),
    *("PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SYSTEMROOT", "TMPDIR", "TEMP"),
    *("HOME", "USERPROFILE", "FONTCONFIG_FILE", "XDG_CONFIG_HOME", "XDG_DATA_HOME"),
)
"""A child gets only the variables that start Python and find fonts. Any other may be a secret."""

in_children = False
"""The processes that last, which are the web's and the workers, set this to True."""


class Died(Exception):
    """The child failed, and has written why to stderr, or it was killed."""


def call(name: str, *arguments: object) -> Any:
    """Call `module:function` in this process. Naming it spares the caller its imports."""
    return resolve_name(name)(*arguments)


class _Child:
    def __init__(self) -> None:
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "battles.child_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**inherited, "PYTHONPATH": os.pathsep.join(sys.path)},
        )

    def call(self, *order: object) -> Any:
        assert self.process.stdin
        assert self.process.stdout
        try:
            messages.send(self.process.stdin, order)
            return messages.receive(self.process.stdout)
        except (BrokenPipeError, msgspec.DecodeError):
            self.process.communicate()  # If it is still alive, closing its input ends it.
            raise Died(f"{order[0]} ended with status {self.process.returncode}.") from None

    def close(self) -> None:
        with suppress(BrokenPipeError), self.process:
            self.process.kill()


def alone(name: str, *arguments: object) -> Any:
    """Run a big job in a child process that ends with it."""
    if not in_children:
        return call(name, *arguments)
    with closing(_Child()) as child:
        return child.call(name, *arguments)


class _Shared:
    """One child for all of a process's small jobs. It stays for as long as they keep coming."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: _Child | None = None
        self._wanted_until = 0.0

    def __call__(self, name: str, *arguments: object) -> Any:
        if not in_children:
            return call(name, *arguments)
        with self._lock:
            if not self._child or self._child.process.poll() is not None:
                self._child = _Child()
                threading.Thread(target=self._retire, args=[self._child], daemon=True).start()
            try:
                return self._child.call(name, *arguments)
            finally:
                self._wanted_until = time.monotonic() + LINGER_SECONDS

    def _retire(self, child: _Child) -> None:
        while True:
            with self._lock:
                if child is not self._child or (left := self._wanted_until - time.monotonic()) <= 0:
                    child.close()
                    return
            time.sleep(left)


shared = _Shared()
