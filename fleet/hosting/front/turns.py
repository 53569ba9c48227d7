"""Threads that callers take turns at."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

MOST_WAITING = 256


class Turns:
    """A caller has at most `each` jobs running or in the common queue. The rest wait behind those.

    So whoever asks next goes ahead of another's backlog, and a backlog holds no thread.
    """

    def __init__(self, *, threads: int, each: int) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._each = each
        self._jobs: Counter[str] = Counter()
        self._places: dict[str, asyncio.Semaphore] = {}

    def is_full_for(self, caller: str) -> bool:
        return self._jobs[caller] >= MOST_WAITING

    async def run(self, caller: str, job: Callable[[], Result]) -> Result:
        self._jobs[caller] += 1
        try:
            async with self._places.setdefault(caller, asyncio.Semaphore(self._each)):
                return await asyncio.get_running_loop().run_in_executor(self._pool, job)
        finally:
            self._jobs[caller] -= 1
            if not self._jobs[caller]:
                del self._jobs[caller], self._places[caller]
