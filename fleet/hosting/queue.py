"""Taking tasks from the database's queue in a way that survives the taker's death.

A running task's `run_after` is its lease. Its worker keeps pushing that ahead, by the database's
clock; if it ever passes, the worker is gone and the task is anyone's again. Each step is a single
conditional UPDATE, so no step holds a lock, and looking for work only reads.

Tasks of equal priority take turns by their `user` argument. Those with none take turns by kind.
"""

import time
from datetime import timedelta
from traceback import format_exception
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from battles.background import TaskResultStatus as Status

if TYPE_CHECKING:
    Row = DBTaskResult[Any, Any]
else:
    Row = DBTaskResult

LEASE = timedelta(seconds=10)
OUTAGE_PAUSE = timedelta(seconds=3)
MAX_ATTEMPTS = 10

Served = dict[str, float]
"""When a worker last began a task of each user, or of each kind."""


class WorkersKeepDying(Exception):
    """Recorded against a task that seems to kill whoever runs it."""


def _unchanged(row: Row) -> QuerySet[Row]:
    """The row, unless another worker has taken it since it was read."""
    return DBTaskResult.objects.filter(pk=row.pk, status=row.status, started_at=row.started_at)


def _next_in_turn(served: Served) -> Row | None:
    """Of the most urgent tasks, the oldest of whoever has gone longest without a turn."""
    ready = DBTaskResult.objects.ready()
    while first := ready.first():
        urgent = ready.filter(priority=first.priority)
        waiting = urgent.values_list("pk", "args_kwargs__kwargs__user", "task_path")
        turns = [(pk, str(user or path)) for pk, user, path in waiting]
        pk, whose = min(turns, key=lambda turn: served.get(turn[1], 0), default=(None, ""))
        if pk and (row := ready.filter(pk=pk).first()):
            served[whose] = time.monotonic()
            return row
    return None


def claim(worker: str, served: Served | None = None) -> Row | None:
    while row := _next_in_turn({} if served is None else served):
        taken = {
            "status": Status.RUNNING,
            "started_at": timezone.now(),
            "worker_ids": [*row.worker_ids, worker],
        }
        if _unchanged(row).update(**taken, run_after=Now() + LEASE):
            for name, value in taken.items():
                setattr(row, name, value)
            return row
    return None


def renew(row: Row) -> None:
    _unchanged(row).update(run_after=Now() + LEASE)


def succeed(row: Row, value: object) -> None:
    _unchanged(row).update(status=Status.SUCCESSFUL, finished_at=timezone.now(), return_value=value)


def fail(row: Row, error: BaseException) -> None:
    _unchanged(row).update(
        status=Status.FAILED,
        finished_at=timezone.now(),
        exception_class_path=f"{type(error).__module__}.{type(error).__qualname__}",
        traceback="".join(format_exception(error)).replace("\0", ""),
    )


def put_back(row: Row) -> None:
    """After an outage, which was not the task's fault and does not count as an attempt."""
    _unchanged(row).update(
        status=Status.READY, run_after=Now() + OUTAGE_PAUSE, worker_ids=row.worker_ids[:-1]
    )


def recover_abandoned() -> list[Row]:
    """Queue again the tasks whose workers died. Returns those that were given up instead."""
    given_up = []
    for row in DBTaskResult.objects.running().filter(run_after__lt=Now()):
        if len(row.worker_ids) < MAX_ATTEMPTS:
            _unchanged(row).filter(run_after__lt=Now()).update(status=Status.READY)
        else:
            fail(row, WorkersKeepDying(f"{MAX_ATTEMPTS} workers died while running this task."))
            given_up.append(row)
    return given_up
