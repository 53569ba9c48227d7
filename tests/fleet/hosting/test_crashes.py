import pytest

from tests.benchmarks.crashes import endure
from tests.fleet.hosting.rig import POSTGRES


@pytest.mark.slow
def test_three_sigkills_lose_no_write_and_repeat_no_effect():
    work, faults = endure(3, bool(POSTGRES))
    assert faults == dict.fromkeys(faults, 0)
    assert work["Acknowledged writes"] >= 6
    assert work["Acknowledged answers in matches"] >= 9
