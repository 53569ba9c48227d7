"""The people and things that races need, made through the API."""

from functools import cached_property, partial

from django.test import Client
from django.urls import reverse
from msgspec.structs import replace
from rest_framework.test import APIClient

from battles.engine.core.fleetfile import write_fleet
from battles.engine.registry import GAMES
from battles.ownership import new_id
from fleet.accounts.models import User, issue_token
from tests.conftest import PASSWORD
from tests.fleet.races.interleaving import DONE, DONE_OR_TOO_LATE, Request

# In Woehammer, a match opens with a decision for each side.
RULES = GAMES["woehammer"]
FLEET_FILE = write_fleet(replace(RULES.stock.fleets[0], ships=RULES.stock.fleets[0].ships[:1]))


class Player:
    """A new user. Their clients answer 500 as a server does, since a test client would raise the
    errors of other threads too."""

    def __init__(self):
        self.user = User.objects.create_user(new_id(), password=PASSWORD)

    @cached_property
    def api(self):
        client = APIClient(raise_request_exception=False)
        client.default_format = "json"
        client.credentials(HTTP_AUTHORIZATION=f"Token {issue_token(user=self.user, label='test')}")
        return client

    def new_browser(self):
        client = Client(raise_request_exception=False)
        client.force_login(self.user)
        return client

    def calls(self, route, body=None, method="post", statuses=DONE_OR_TOO_LATE):
        """An API request that is ready to be sent."""
        return Request(partial(getattr(self.api, method), f"/api/v1/{route}/", body), statuses)

    def submits(self, page, *args, statuses=DONE_OR_TOO_LATE, **data):
        """A form that is ready to be sent."""
        return Request(partial(self.new_browser().post, reverse(page, args=args), data), statuses)

    def does(self, route, body=None, method="post"):
        reply = self.calls(route, body, method).send()
        assert reply.status_code in DONE, reply.text
        return reply.json()

    def leaves(self):
        return self.submits("accounts:delete", password=PASSWORD, statuses=[302])

    @property
    def is_gone(self):
        return not User.objects.filter(pk=self.user.pk).exists()

    @cached_property
    def fleet(self):
        return self.does("fleets/import", FLEET_FILE)["id"]


class Game:
    """A league of two, with its first round paired. `a` and `b` play, and `organiser` does not."""

    def __init__(self):
        self.organiser, self.a, self.b = Player(), Player(), Player()
        settings = {"name": "League", "game": RULES.key, "format": "league"}
        campaign = self.organiser.does("campaigns", settings)
        self.campaign, self.route = campaign["id"], f"campaigns/{campaign['id']}"
        for player in (self.a, self.b):
            order = {"fleet": player.fleet, "invite": campaign["invite"]}
            player.entry = player.does(f"{self.route}/entries", order)["id"]
        paired = self.organiser.does(f"{self.route}/rounds", {"number": 1})
        self.fixture = paired["pairings"][0]["id"]

    def fly(self):
        """Begin the fixture's match, and return it as `b` sees it."""
        self.a.does("matches/fixture", {"fixture": self.fixture})
        return self.b.does("matches/fixture", {"fixture": self.fixture})
