"""What the engine's analyses need from outside: a `map` over several processes, and a clock."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.reduction import ForkingPickler
from typing import NoReturn

from tqdm import tqdm

from battles.engine.analysis.bouts import Job, Mapper, Result
from battles.engine.registry import VERSIONS, find_game

# A game's traits hold functions, which cannot be pickled. Every process has the games already.
for _rules in VERSIONS.values():
    ForkingPickler.register(type(_rules), lambda rules: (find_game, (rules.key, rules.version)))


def cores() -> int:
    """The cores that this process may use, which in a container may be fewer than there are."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def processes(count: int | None = None) -> Iterator[Mapper]:
    """A mapper over so many processes, or over every core. Only a few jobs wait at a time."""
    count = count or cores()
    if count == 1:
        yield map
        return
    pool = ProcessPoolExecutor(count, initializer=_leave_interrupts_to_the_parent)

    def mapper(work: Callable[[Job], Result], jobs: Iterable[Job], /) -> Iterator[Result]:
        waiting: deque[Future[Result]] = deque()
        for job in jobs:
            waiting.append(pool.submit(work, job))
            if len(waiting) > 4 * count:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    try:
        yield mapper
    finally:
        pool.shutdown(cancel_futures=True)


def progress_bar(unit: str, total: int = 0) -> "tqdm[NoReturn]":
    """A bar on stderr. Into a log, it writes only now and then."""
    return tqdm(total=total, unit=f" {unit}", mininterval=0.1 if sys.stderr.isatty() else 15)
