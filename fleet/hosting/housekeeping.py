"""Deletes the rows that have served their purpose."""

import time
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from fleet.accounts.visitors import abandoned_stand_ins
from fleet.armies.editions import forgotten_editions
from fleet.hosting.models import Tally
from fleet.matches.accounts import abandoned

KEEP_SUCCESSES = timedelta(days=1)
KEEP_FAILURES = timedelta(days=30)
BATCH = 500


def prune() -> None:
    now = timezone.now()
    _delete(DBTaskResult.objects.successful().filter(finished_at__lt=now - KEEP_SUCCESSES))
    _delete(DBTaskResult.objects.failed().filter(finished_at__lt=now - KEEP_FAILURES))
    _delete(Session.objects.filter(expire_date__lt=now))
    _delete(Tally.objects.filter(ends__lt=time.time()))
    _delete(abandoned())
    _delete(abandoned_stand_ins())
    _delete(forgotten_editions())


def _delete(rows: QuerySet[Any]) -> None:
    """A batch at a time, so that no one waits long for SQLite's write lock."""
    while batch := list(rows.order_by().values_list("pk", flat=True)[:BATCH]):
        rows.filter(pk__in=batch).delete()
