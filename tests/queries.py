"""Checks that work asks the database no more often as its data grows."""

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext


def assert_flat(prepare):
    """`prepare` builds a scene of a given size, and returns the work whose queries are counted."""
    counts = []
    for size in (3, 20):
        with transaction.atomic():
            work = prepare(size)
            with CaptureQueriesContext(connection) as queries:
                work()
            counts.append(len(queries))
            transaction.set_rollback(True)
    assert counts[0] == counts[1]
