"""Stored measurements of fleets. A campaign and a balance check share every heat that is fought."""

import msgspec
from django.db import transaction

from battles.engine.analysis.break_even import Result, Results
from battles.engine.analysis.content import content_key
from battles.engine.analysis.measuring import Heat, Measuring, fight_heat
from battles.engine.core.fleet import Fleet
from battles.engine.core.ruleset import RuleSet
from fleet.collection.fleets.models import Fleet as FleetRow
from fleet.play.lab.models import Measured


def find(rules: RuleSet, fleet: Fleet) -> Measured | None:
    return Measured.objects.filter(key=content_key(rules, fleet)).first()


def show_on(fleet_id: str) -> None:
    """Have a fleet's page look for its measurement. Other fleets' pages are spared the work."""
    FleetRow.objects.filter(pk=fleet_id, was_measured=False).update(was_measured=True)


def so_far(measuring: Measuring) -> Measured:
    """Give what is stored, or an unsaved row if nothing has been fought."""
    return Measured.objects.filter(key=measuring.key).first() or Measured(key=measuring.key)


def advance(measuring: Measuring) -> None:
    """Fight the next heat, if there is one."""
    if pending := measuring.pending(so_far(measuring).results):
        result_of(pending[min(pending)])


def result_of(heat: Heat) -> Result:
    """Give a heat's stored result, fighting it first if no one has yet."""
    if heat.number not in (row := so_far(heat.measuring)).results:
        row = _record(heat, fight_heat(heat))
    return row.results.by_number[heat.number]


@transaction.atomic
def _record(heat: Heat, result: Result) -> Measured:
    row, _ = Measured.objects.select_for_update().get_or_create(key=heat.measuring.key)
    results = row.results + Results({heat.number: result})
    row.fought = msgspec.to_builtins(results, str_keys=True)
    row.found = msgspec.to_builtins(heat.measuring.reading(results.run_from()))
    row.done = not heat.measuring.heats(results.run_from())
    row.save()
    return row
