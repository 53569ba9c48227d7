"""Runs background tasks, one at a time, and outlasts a lost database or a full disk."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import Error, close_old_connections, connection

from battles.background import TaskContext, normalize_json, task_finished, task_started
from fleet.hosting import heartbeat, queue
from fleet.hosting.housekeeping import prune
from fleet.hosting.outages import details, outage

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.25
RETRY_SECONDS = 1
RENEW_SECONDS = 2
PRUNE_SECONDS = 600


class Worker:
    def __init__(self) -> None:
        self.name = f"{socket.gethostname()[:50]}:{os.getpid()}"
        self.stopping = False
        self.served: queue.Served = {}
        self.trouble: str | None = None
        self.next_beat = self.next_recovery = self.next_pruning = time.monotonic()

    def stop(self, *signal: object) -> None:
        """Stop once the task in hand is done. Safe to call from a signal handler."""
        self.stopping = True

    def run(self) -> None:
        while not self.stopping:
            try:
                busy = self.step()
            except Exception as error:
                self._note_trouble(error)
                connection.close()
                time.sleep(RETRY_SECONDS)
                continue
            if self.trouble:
                logger.warning("The worker is running again.")
                self.trouble = None
            if not busy:
                time.sleep(IDLE_SECONDS)

    def step(self) -> bool:
        """Do any chores that are due, and one task. False if no task was ready."""
        close_old_connections()
        self.beat_if_due()
        now = time.monotonic()
        if now >= self.next_recovery:
            self.next_recovery = now + RENEW_SECONDS
            for lost in queue.recover_abandoned():
                _announce_end(lost)
        if now >= self.next_pruning:
            self.next_pruning = now + PRUNE_SECONDS
            prune()
        if row := queue.claim(self.name, self.served):
            _perform(row, self.beat_if_due)
        return row is not None

    def beat_if_due(self) -> None:
        if (now := time.monotonic()) >= self.next_beat:
            heartbeat.beat()
            self.next_beat = now + heartbeat.BEAT_SECONDS

    def _note_trouble(self, error: Exception) -> None:
        trouble = outage(error) or "The worker met an error."
        if trouble != self.trouble:
            message = "%s The worker will keep trying. (%s)"
            logger.error(message, trouble, details(error), exc_info=not outage(error))
        self.trouble = trouble


def _perform(row: queue.Row, meanwhile: Callable[[], None]) -> None:
    try:
        with _renewing(row, meanwhile):
            value = _call(row)
    except Exception as error:
        if outage(error):
            # If even this cannot be written, the lease runs out and has the same effect.
            with suppress(Error):
                close_old_connections()
                queue.put_back(row)
            raise
        logger.exception("Task %s (%s) failed.", row.task_path, row.pk)
        queue.fail(row, error)
    else:
        queue.succeed(row, value)
    _announce_end(row)


def _call(row: queue.Row) -> object:
    task = row.task
    result: Any = row.task_result
    task_started.send(type(task.get_backend()), task_result=result)
    context = [TaskContext(task_result=result)] if task.takes_context else []
    return normalize_json(task.call(*context, *result.args, **result.kwargs))


def _announce_end(row: queue.Row) -> None:
    row.refresh_from_db()
    # A task that a later release removed has no one left to tell.
    with suppress(ImportError):
        task_finished.send(type(row.task.get_backend()), task_result=row.task_result)


@contextmanager
def _renewing(row: queue.Row, meanwhile: Callable[[], None]) -> Iterator[None]:
    """Keep the task's lease from running out, for the length of the block."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(RENEW_SECONDS):
            with suppress(Error):
                queue.renew(row)
                meanwhile()
            connection.close()

    thread = threading.Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
