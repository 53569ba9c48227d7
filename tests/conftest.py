"""One cast for every test: an owner, a fellow player, an organiser and a stranger."""

import gc

import pytest
from django.core.servers.basehttp import WSGIRequestHandler
from django.test import Client
from hypothesis import HealthCheck, settings
from rest_framework.test import APIClient

from battles.engine.registry import GAMES
from fleet.accounts.models import User, issue_token
from fleet.collection.fleets.services import import_fleet
from tests.world import build_world

PASSWORD = "three-green-lights"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# At Python's usual threshold, an eighth of the suite's time goes on looking for garbage.
gc.set_threshold(50_000)
# The live server writes a reply's head and body apart, and TCP would hold the body for 40 ms.
WSGIRequestHandler.disable_nagle_algorithm = True


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The long tests go first, so that no core is left to finish one alone."""

    def rank(item):
        return [not item.get_closest_marker(name) for name in ("slow", "browser")]

    items.sort(key=rank)


def pytest_collection_finish():
    """The modules and the tests last for the whole run, so the collector need not visit them."""
    gc.freeze()


def _player(name):
    @pytest.fixture(name=name)
    def player(db):
        return User.objects.create_user(name, password=PASSWORD)

    return player


owner, fellow, organiser, stranger = map(_player, ("owner", "fellow", "organiser", "stranger"))


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def rules(request):
    """Runs the test once for each game."""
    return request.param


@pytest.fixture
def fleet(owner):
    """The owner's private, legal Eagles fleet of four ships."""
    return import_fleet(user=owner, content=GAMES["eagles"].stock.fleets[0])


@pytest.fixture
def visit(db):
    """`visit(owner).get(url)`: a browser's client, signed in as that user, or as no one."""

    def client(user=None):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return client


@pytest.fixture
def api(db):
    """`api(owner).post(url, body)`: a JSON client that holds that user's token."""

    def client(user):
        client = APIClient()
        client.default_format = "json"
        client.credentials(HTTP_AUTHORIZATION=f"Token {issue_token(user=user, label='test')}")
        return client

    return client


@pytest.fixture
def world(owner, fellow, organiser, visit):
    return build_world(owner=owner, fellow=fellow, organiser=organiser, visit=visit)
