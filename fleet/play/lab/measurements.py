"""Stored measurements of fleets. A campaign and a balance check share every heat that is fought."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from battles.engine.analysis.break_even import Result, Results
from battles.engine.analysis.content import content_key
from battles.engine.analysis.measuring import Heat, Measuring, fight_heat
from battles.engine.analysis.scores import Score
from battles.engine.core.fleet import Fleet
from battles.engine.core.ruleset import RuleSet
from fleet.collection.fleets.models import Fleet as FleetRow
from fleet.play.lab.models import Measured

logger = logging.getLogger(__name__)

CLAIM_SECONDS = 60
"""A heat that was begun longer ago than this is taken to have lost its worker."""
PAUSE = timedelta(seconds=1)
"""A task that finds its heat being fought by another worker looks again after this."""
KEEP_UNUSED, NOTE_USE_EVERY = timedelta(days=180), timedelta(days=30)


class BeingFought(Exception):
    """Another worker is fighting this heat, and will store its result."""


def find(rules: RuleSet, fleet: Fleet) -> Measured | None:
    return _in_use(content_key(rules, fleet))


def so_far(measuring: Measuring) -> Results:
    return row.results if (row := _in_use(measuring.key)) else Results()


def _in_use(key: str) -> Measured | None:
    rows, now = Measured.objects.filter(key=key), timezone.now()
    if (row := rows.first()) and row.used < now - NOTE_USE_EVERY:
        rows.update(used=now)
    return row


def forgotten_measurements() -> QuerySet[Measured]:
    """List those that nothing has read for months. Fighting one again gives the same result."""
    return Measured.objects.filter(used__lt=timezone.now() - KEEP_UNUSED)


def show_on(fleet_id: str) -> None:
    """Have a fleet's page look for its measurement. Other fleets' pages are spared the work."""
    FleetRow.objects.filter(pk=fleet_id, was_measured=False).update(was_measured=True)


def advance(measuring: Measuring) -> None:
    """Fight the next heat, if there is one.

    A heat that crashes the engine would do so every time, so it is stored with no battles.
    """
    if pending := measuring.pending(so_far(measuring)):
        with _claimed(heat := pending[min(pending)]):
            try:
                result = fight_heat(heat)
            except Exception:
                logger.exception("Heat %s of measurement %s crashed.", heat.number, measuring.key)
                result = Result(heat.points, Score())
            _record(heat, result)


def result_of(heat: Heat) -> Result:
    """Give a heat's stored result, fighting it first if no one has yet."""
    if not (result := so_far(heat.measuring).by_number.get(heat.number)):
        with _claimed(heat):
            _record(heat, result := fight_heat(heat))
    return result


@contextmanager
def _editing(heat: Heat) -> Iterator[Measured]:
    with transaction.atomic():
        row, _ = Measured.objects.select_for_update().get_or_create(key=heat.measuring.key)
        yield row
        row.save()


@contextmanager
def _claimed(heat: Heat) -> Iterator[None]:
    """Keep other workers from a heat, without holding a lock while it is fought."""
    number, now = str(heat.number), timezone.now().timestamp()
    with _editing(heat) as row:
        if heat.number in row.results or row.begun.get(number, 0) > now - CLAIM_SECONDS:
            raise BeingFought
        row.begun[number] = now
    try:
        yield
    finally:
        with _editing(heat) as row:
            row.begun.pop(number, None)


def _record(heat: Heat, result: Result) -> None:
    with _editing(heat) as row:
        results = row.results + Results({heat.number: result})
        row.fought = msgspec.to_builtins(results, str_keys=True)
        row.found = msgspec.to_builtins(heat.measuring.reading(results.run_from()))
        row.done = row.done or not heat.measuring.heats(results.run_from())
