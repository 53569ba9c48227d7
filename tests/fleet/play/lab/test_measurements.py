from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone
from msgspec.structs import replace

from battles.engine.analysis.measuring import Measuring, measure
from battles.engine.registry import GAMES
from fleet.hosting.housekeeping import prune
from fleet.play.lab import measurements
from fleet.play.lab.models import Measured
from tests.measuring import measure_roughly

RULES = GAMES["eagles"]
PAIR = replace(RULES.stock.fleets[0], ships=RULES.stock.fleets[0].ships[:2])


@pytest.fixture(autouse=True)
def rough(monkeypatch, db):
    measure_roughly(monkeypatch)


def read(fleet, points):
    """Fight until there is a reading at this price, which takes a bounded number of heats."""
    measuring = Measuring.of(RULES, fleet, points)
    for _ in range(13):
        if reading := measuring.ruling(measurements.so_far(measuring).run_from()):
            return reading
        measurements.advance(measuring)
    raise AssertionError("It never ended.")


def test_the_stored_measurement_is_the_engines_own():
    found = measure(RULES, PAIR, for_campaign=True)
    assert read(PAIR, found.points) == found


def test_a_renamed_fleet_is_not_measured_again():
    found = read(PAIR, 20)
    renamed = replace(PAIR, name="Other", ships=PAIR.ships[::-1])
    with patch.object(measurements, "fight_heat", side_effect=AssertionError):
        assert read(renamed, 20) == found
        measurements.advance(Measuring.of(RULES, renamed))


def test_a_fleet_far_under_the_line_stops_early_and_goes_on_at_a_lower_price(monkeypatch):
    measure_roughly(monkeypatch, bouts=2, stages=3)
    assert read(PAIR, 5000).surcharge == 0
    early = Measured.objects.get()
    assert (early.done, early.reading(20)) == (False, None)
    assert read(PAIR, 20).surcharge > 100


def test_a_heat_is_left_to_the_worker_that_began_it_unless_that_one_is_lost(monkeypatch):
    heat = Measuring.of(RULES, PAIR).heats([])[0]
    begun = timezone.now().timestamp()
    Measured.objects.create(key=heat.measuring.key, begun={"0": begun})
    with pytest.raises(measurements.BeingFought):
        measurements.result_of(heat)
    Measured.objects.update(begun={"0": begun - measurements.CLAIM_SECONDS})
    assert measurements.result_of(heat).score.battles
    assert Measured.objects.get().begun == {}


def test_only_a_measurement_that_nothing_reads_is_pruned():
    read(PAIR, 20)
    Measured.objects.create(key="unread")
    Measured.objects.update(used=timezone.now() - timedelta(days=200))
    key = measurements.find(RULES, PAIR).key
    prune()
    assert Measured.objects.get().key == key
