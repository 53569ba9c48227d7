"""Deletes the rows that have served their purpose."""

import time
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from battles.bulk import deleting, finish
from battles.once import forgotten_forms
from fleet.accounts.out_of_sight import dismissing
from fleet.accounts.visitors import abandoned_placeholders
from fleet.collection.army_lists.editions import clearing_forgotten_editions
from fleet.collection.factions.emblems import forgotten_emblems
from fleet.exchange.models import Import
from fleet.exchange.restoring import old_imports, revive
from fleet.hosting.models import Tally
from fleet.play.lab.measurements import forgotten_measurements
from fleet.play.matches.accounts import abandoned

KEEP_SUCCESSES = timedelta(days=1)
KEEP_FAILURES = timedelta(days=30)
BATCH = 500


def prune() -> None:
    now = timezone.now()
    _delete(DBTaskResult.objects.successful().filter(finished_at__lt=now - KEEP_SUCCESSES))
    _delete(DBTaskResult.objects.failed().filter(finished_at__lt=now - KEEP_FAILURES))
    _delete(Session.objects.filter(expire_date__lt=now))
    _delete(Tally.objects.filter(ends__lt=time.time()))
    _delete(forgotten_forms())
    finish(deleting(abandoned()))
    for placeholder in abandoned_placeholders():
        finish(dismissing(placeholder))
    finish(clearing_forgotten_editions())
    _delete(forgotten_emblems())
    _delete(forgotten_measurements())
    _delete(old_imports())
    revive(Import.objects.all())


def _delete(rows: QuerySet[Any]) -> None:
    """Delete in large batches, which suits rows that nothing else depends on."""
    finish(deleting(rows, BATCH))
