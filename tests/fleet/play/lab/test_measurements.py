from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from msgspec.structs import replace

from battles.engine.analysis.measuring import measure
from battles.engine.core.errors import BadInput
from battles.engine.registry import GAMES
from fleet.hosting import queue
from fleet.play.lab import measurements
from fleet.play.lab.models import Measured
from tests.measuring import measure_roughly
from tests.tasks import run_tasks

RULES = GAMES["eagles"]
PAIR = replace(RULES.stock.fleets[0], ships=RULES.stock.fleets[0].ships[:2])


@pytest.fixture(autouse=True)
def rough(monkeypatch, db):
    measure_roughly(monkeypatch)


@pytest.fixture
def settled():
    keys = []

    def note(key, **kwargs):
        keys.append(key)

    measurements.measurement_settled.connect(note)
    yield keys
    measurements.measurement_settled.disconnect(note)


def test_asking_fights_nothing_and_the_worker_finds_what_the_engine_does(settled):
    row = measurements.ask(RULES, PAIR, user=1)
    assert (row.reading(), row.fought, settled) == (None, {}, [])
    run_tasks(measuring=True)
    assert Measured.objects.get().reading() == measure(RULES, PAIR, for_campaign=True)
    assert settled == [row.key]


def test_a_stored_fleet_is_measured_under_the_key_that_it_was_asked_for(rules):
    for fleet in rules.stock.fleets:
        key = measurements.ask(rules, fleet, user=1).key
        assert Measured.objects.get(key=key).measuring.key == key


def test_a_renamed_fleet_is_not_measured_again():
    measurements.ask(RULES, PAIR, user=1)
    run_tasks(measuring=True)
    renamed = replace(PAIR, name="Other", ships=PAIR.ships[::-1])
    assert measurements.ask(RULES, renamed, user=2).reading()
    assert not DBTaskResult.objects.ready()


def test_a_fleet_far_under_the_line_stops_early_and_goes_on_at_a_lower_price(monkeypatch):
    measure_roughly(monkeypatch, bouts=2, stages=3)
    measurements.ask(RULES, PAIR, user=1, points=5000)
    run_tasks(measuring=True)
    early = Measured.objects.get()
    assert (early.done, early.reading(5000).surcharge, early.reading(20)) == (False, 0, None)
    measurements.ask(RULES, PAIR, user=1, points=20)
    run_tasks(measuring=True)
    assert Measured.objects.get().reading(20).surcharge > 100


def test_a_study_goes_before_any_number_of_entries(request):
    for user in range(5):
        measurements.ask(RULES, PAIR, user=user)
    study = request.getfixturevalue("forecast")
    assert queue.claim("worker").args_kwargs["args"][0] == study.pk


def test_a_lost_task_is_queued_again_once():
    measurements.ask(RULES, PAIR, user=1)
    DBTaskResult.objects.all().delete()
    Measured.objects.update(advanced=timezone.now() - timedelta(hours=1))
    row = Measured.objects.get()
    for _ in range(2):
        measurements.revive(row, user=1)
    assert DBTaskResult.objects.count() == 1


def test_a_fleet_that_cannot_fight_is_refused():
    with pytest.raises(BadInput, match="no ships"):
        measurements.ask(RULES, replace(PAIR, ships=()), user=1)
