import pytest

from tests.benchmarks.crashes import endure
from tests.fleet.hosting.rig import POSTGRES


@pytest.mark.slow
def test_four_sigkills_lose_no_write_and_repeat_no_effect():
    work, faults = endure(4, bool(POSTGRES))
    assert faults == dict.fromkeys(faults, 0)
    assert work["Acknowledged writes"] >= 8
    assert work["Acknowledged answers in battles"] >= 12
    assert work["Reports, each with a notice and a mail"] >= 2
    assert work["Entries measured"] >= 2
    assert work["Chapters of operations flown"] >= 2
