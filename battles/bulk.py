"""Writing and deleting many rows, without keeping other writers from SQLite's one lock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

SET_ASIDE = "visitor aside "
"""How the name starts of a placeholder who holds things that no one is to see."""
DELETED_AT_ONCE = 40

Steps = Iterator[None]
"""Work that is done by iterating, and that may be left after any step."""


def finish(steps: Steps) -> None:
    for _ in steps:
        pass


@contextmanager
def one_of_many() -> Iterator[None]:
    """A transaction, and then as long a rest, because SQLite keeps no queue of waiting writers.

    They poll, at intervals that are never longer than they have waited so far.
    """
    with transaction.atomic():
        start = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # This checkpoints the log, which takes the lock too, before it can grow long.
        connection.close_if_unusable_or_obsolete()
        time.sleep(time.monotonic() - start)


def deleting(rows: QuerySet[Any], at_once: int = DELETED_AT_ONCE) -> Steps:
    while batch := list(rows.order_by().values_list("pk", flat=True)[:at_once]):
        with one_of_many():
            rows.filter(pk__in=batch).delete()
        yield
