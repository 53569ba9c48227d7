"""Stored measurements of fleets. A campaign and a balance check share every heat that is fought."""

from datetime import timedelta

import msgspec
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from battles.background import task
from battles.engine.analysis.break_even import Result, Results
from battles.engine.analysis.content import content_key
from battles.engine.analysis.measuring import Heat, Measuring, fight_heat, require_measurable
from battles.engine.core.fleet import Fleet
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.ruleset import RuleSet
from fleet.collection.fleets.models import Fleet as FleetRow
from fleet.play.lab.models import Measured

PATIENCE = timedelta(minutes=30)

measurement_settled = Signal()
"""This is sent with a `key`, once a measurement that was asked for has a reading."""


def find(rules: RuleSet, fleet: Fleet) -> Measured | None:
    return Measured.objects.filter(key=content_key(rules, fleet)).first()


def show_on(fleet_id: str) -> None:
    """Have a fleet's page look for its measurement. Other fleets' pages are spared the work."""
    FleetRow.objects.filter(pk=fleet_id, was_measured=False).update(was_measured=True)


def _row_for(measuring: Measuring) -> Measured:
    columns = {
        "game": measuring.rules.key,
        "rules_version": measuring.rules.version,
        "content": write_fleet(measuring.content),
        "unplayed": measuring.unplayed,
    }
    return Measured.objects.get_or_create(key=measuring.key, defaults=columns)[0]


def ask(rules: RuleSet, fleet: Fleet, *, user: int | None, points: int | None = None) -> Measured:
    """Have a fleet measured until its surcharge at this price is settled. This never waits.

    If the row has no reading yet, `measurement_settled` will be sent. The work takes the turns of
    the user with this id. `BadInput` if the fleet cannot fight.
    """
    require_measurable(rules, fleet)
    row = _row_for(Measuring.of(rules, fleet))
    if not row.reading(points):
        measure_further.enqueue(row.key, points, user=user)
    return row


def revive(row: Measured, *, user: int | None, points: int | None = None) -> None:
    """Queue a stalled measurement again, in case its task was lost or failed."""
    now = timezone.now()
    stalled = Measured.objects.filter(key=row.key, advanced__lt=now - PATIENCE)
    if row.advanced < now - PATIENCE and stalled.update(advanced=now):
        measure_further.enqueue(row.key, points, user=user)


# This runs below everything else, since no one is kept waiting for it.
@task(priority=-20)
def measure_further(key: str, points: int | None, *, user: int | None = None) -> None:
    """Fight one more heat, and go to the back of the queue. It is safe to run twice."""
    if not (row := Measured.objects.filter(key=key).first()):
        return
    if not row.reading(points):
        result_of(next(iter(row.measuring.pending(row.results).values())))
        row.refresh_from_db()
    # If a worker dies here, the task is run again, and sends the signal then.
    if row.reading(points):
        measurement_settled.send(Measured, key=key)
    else:
        measure_further.enqueue(key, points, user=user)


def result_of(heat: Heat) -> Result:
    """Give a heat's stored result, fighting it first if no one has yet."""
    if heat.number not in (row := _row_for(heat.measuring)).results:
        row = _record(row.key, heat.number, fight_heat(heat))
    return row.results.by_number[heat.number]


@transaction.atomic
def _record(key: str, number: int, result: Result) -> Measured:
    row = Measured.objects.select_for_update().get(key=key)
    results = row.results + Results({number: result})
    row.fought = msgspec.to_builtins(results, str_keys=True)
    row.found = msgspec.to_builtins(row.measuring.reading(results.run_from()))
    row.done, row.advanced = not row.measuring.heats(results.run_from()), timezone.now()
    row.save(update_fields=["fought", "found", "done", "advanced"])
    return row
