import pytest
from msgspec.structs import replace

from battles.engine.core.legality import appraise
from battles.engine.registry import GAMES
from fleet.collection.fleets.services import import_fleet
from fleet.play.lab import questions, services
from tests.measuring import measure_roughly


@pytest.fixture(autouse=True)
def small_studies(monkeypatch):
    """The same studies, from far fewer battles."""
    monkeypatch.setattr(questions, "SHIPS_A_PART", 8)
    monkeypatch.setattr(questions, "FILL_BOUTS", 1)
    measure_roughly(monkeypatch)


@pytest.fixture
def any_rules():
    return next(iter(GAMES.values()))


@pytest.fixture
def pair(owner, any_rules):
    """The owner's fleet of two ships, with points to spare."""
    return half_built(owner, any_rules)


@pytest.fixture
def forecast(owner, pair):
    """Twenty battles, in ten parts, of which none is fought yet."""
    return services.start_forecast(user=owner, a=pair, b=pair, trials=20)


def half_built(user, rules):
    whole = rules.stock.fleets[0]
    content = replace(whole, ships=whole.ships[:2], points_limit=appraise(rules, whole).points)
    return import_fleet(user=user, content=content)
