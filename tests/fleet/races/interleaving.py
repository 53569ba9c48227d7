"""Two requests at once, on two connections, with each interrupting the other at chosen moments.

A race is a function that sets a scene afresh and returns a `Race`. One request is stopped before
one of its statements, and the other is sent. Once that has answered, or is waiting for a lock,
the first goes on. The suite stops a request around its locks and transactions, and
`EVERY_MOMENT=1` stops it before every statement.
"""

import os
import re
from collections.abc import Callable, Container
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import pairwise
from unittest.mock import patch

import pytest
from django.db import connection

on_postgresql = [
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has only one lock."),
    pytest.mark.django_db(transaction=True),
]

LOCK = re.compile(r'FROM "(\w+)".* FOR (NO KEY )?UPDATE')
DONE = (200, 201, 204, 302)
DONE_OR_TOO_LATE = (*DONE, 404, 409)


@dataclass
class Request:
    send: Callable
    statuses: Container[int] = DONE_OR_TOO_LATE


@dataclass
class Race:
    one: Request
    other: Request
    check: Callable = lambda one, other: None
    """Asserts what must hold afterwards, given the two replies."""


def watching(send, before):
    """Send a request, and call `before` with each statement that it is about to run."""
    commit = connection.commit

    def executing(execute, sql, *rest):
        before(sql)
        return execute(sql, *rest)

    def committing():
        before("COMMIT")  # Foreign keys are checked here, which takes locks too.
        commit()

    with connection.execute_wrapper(executing), patch.object(connection, "commit", committing):
        return send()


def moments_of(send):
    """The numbers of the statements before which it is worth stopping this request."""
    statements = [("", False)]
    watching(send, lambda sql: statements.append((sql, connection.in_atomic_block)))
    if os.environ.get("EVERY_MOMENT"):
        return range(len(statements) - 1)
    moments = {}
    for number, ((last, was_atomic), (sql, atomic)) in enumerate(pairwise(statements)):
        if locked := LOCK.search(last):
            moments.setdefault(f"having locked {locked[1]}", number)
        if atomic and not was_atomic:
            writes = LOCK.search(sql) or sql.startswith(("INSERT", "UPDATE"))
            moments.setdefault(sql if writes else "beginning to read", number)
        if sql == "COMMIT":
            moments.setdefault("committing", number)
    return sorted(set(moments.values()))


def _is_holding_someone_up():
    blockers = "SELECT unnest(pg_blocking_pids(pid)) FROM pg_locks WHERE NOT granted"
    waiting = f"SELECT 1 WHERE pg_backend_pid() IN ({blockers})"
    return connection.connection.execute(waiting).fetchone() is not None


def interrupted(first, second, moment, elsewhere):
    """The replies to both requests, when the second is sent at this moment of the first."""
    statements, sent = [], []

    def before(sql):
        if len(statements) == moment:
            sent.append(elsewhere.submit(second))
            while wait(sent, timeout=0.005).not_done and not _is_holding_someone_up():
                pass
        statements.append(sql)

    reply = watching(first, before)
    return reply, sent[0].result(timeout=60) if sent else second()


def run(scene):
    """Run a race at each of its moments, with each request interrupting the other in turn."""
    with ThreadPoolExecutor(1) as elsewhere:
        try:
            for first, second in (("one", "other"), ("other", "one")):
                for moment in moments_of(getattr(scene(), first).send):
                    race = scene()
                    requests = getattr(race, first), getattr(race, second)
                    replies = interrupted(*(each.send for each in requests), moment, elsewhere)
                    for request, reply in zip(requests, replies, strict=True):
                        where = f"with {first!r} stopped before statement {moment}"
                        assert reply.status_code in request.statuses, f"{reply} {where}"
                    race.check(**dict(zip((first, second), replies, strict=True)))
        finally:
            elsewhere.submit(lambda: connection.close()).result()
