import pytest

from tests.fleet.campaigns.club import Club


@pytest.fixture
def club(organiser):
    """A ladder of two players, whose organiser does not play."""
    return Club(organiser)


@pytest.fixture
def fix_seed(monkeypatch):
    """`fix_seed(n)`: the seed of every table result from now on."""
    return lambda seed: monkeypatch.setattr(
        "fleet.campaigns.results.reporting.draw_seed", lambda: seed
    )
