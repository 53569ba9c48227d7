"""A campaign whose people do everything over HTTP, and choose what to do it to by dice."""

from collections import Counter
from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse
from msgspec.structs import replace
from rest_framework.test import APIClient

from battles.engine.core.fleetfile import write_fleet
from battles.engine.registry import GAMES
from fleet.accounts.models import User, issue_token
from fleet.campaigns.formats.operation.plan.file import write_plan
from fleet.campaigns.formats.operation.plan.parts import Sequel
from fleet.campaigns.models import Campaign, Fixture
from fleet.campaigns.recompute import squadrons
from tests.conftest import PASSWORD
from tests.fleet.campaigns.formats.operation.story import AMBUSH, CHASE, PLAN, RESCUE

State = Fixture.State
STOCK = GAMES["eagles"].stock.fleets[0]
FLEET_FILE = write_fleet(replace(STOCK, ships=STOCK.ships[:2]))
LONG_WAY = replace(PLAN, chapters=(AMBUSH, replace(RESCUE, lost=Sequel(next="ambush")), CHASE))


class NothingToDo(Exception):
    """An act has found nothing to act on."""


class Form(HTMLParser):
    """The last form of a page that posts, with what a browser would send of it unchanged."""

    def __init__(self, user, reply):
        super().__init__()
        self.user, self.page, self.result = user, reply.wsgi_request.get_full_path(), None
        self.action, self.data, self._within = None, {}, None
        self.feed(reply.text[reply.text.index("<main") : reply.text.index("</main>")])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        is_unchosen = given.get("type") in ("radio", "checkbox", "file") and "checked" not in given
        if tag == "form" and given.get("method") == "post":
            self.action, self.data = given.get("action", self.page), {}
        elif tag in ("select", "textarea"):
            self._within = tag, given["name"]
        elif tag == "option" and "selected" in given:
            self.data[self._within[1]] = given["value"]
        elif (tag == "input" and not is_unchosen) or given.get("name") == "despite":
            self.data[given["name"]] = given.get("value", "")

    def handle_data(self, text):
        if self._within and self._within[0] == "textarea":
            self.data[self._within[1]] = text.strip()

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._within = None


class Cast:
    """An organiser, three players, and two people with no entry. Each has a browser and a token."""

    def __init__(self):
        names = ("organiser", "ann", "ben", "cy", "stranger", "friend")
        users = [User.objects.create_user(name, password=PASSWORD) for name in names]
        self.organiser, self.players, self.outsiders = users[0], users[1:4], users[4:]
        self.tokens = {user: issue_token(user=user, label="test") for user in users}
        self.sessions = {user: self._sign_in(user) for user in users}

    def _sign_in(self, user):
        (client := Client()).force_login(user)
        return client.cookies.output(header="", attrs=["none"], sep=";").strip()


class Season:
    def __init__(self, cast, campaign_id=None):
        self.cast, self.organiser, self.pk = cast, cast.organiser, campaign_id
        self.browser, self.program = Client(), APIClient()
        self.dice, self.forms, self.places = None, [], {}
        self.statuses, self.last_game = Counter(), None
        self._facts = None, None

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.pk)

    @property
    def route(self):
        return f"campaigns/{self.pk}"

    # Requests.

    def _answered(self, reply):
        assert reply.status_code < 500
        self.statuses[reply.status_code] += 1
        reply.ok = reply.status_code < 400
        return reply

    def _browse(self, user, send, *args, **kwargs):
        self.browser.cookies.clear()
        self.browser.cookies.load(self.cast.sessions[user])
        return self._answered(send(*args, **kwargs))

    def get(self, user, address):
        return self._browse(user, self.browser.get, address, follow=True)

    def post(self, user, address, data=None, **options):
        return self._browse(user, self.browser.post, address, data or {}, **options)

    def submit(self, user, page, *args, **data):
        return self.post(user, reverse(page, args=args), data)

    def call(self, user, route, body=None, method="post"):
        self.program.credentials(HTTP_AUTHORIZATION=f"Token {self.cast.tokens[user]}")
        send = getattr(self.program, method)
        return self._answered(send(f"/api/v1/{route}/", body, format="json"))

    def ask(self, user, page, *args, insist=False, spared=None, **data):
        """Submit a form that must ask before it disturbs a game, and sometimes go ahead anyway.

        The game that is `spared` is the one that the form itself ends.
        """
        before = self.under_way() - {(spared, State.AT_TABLE)}
        reply = self.submit(user, page, *args, **data)
        assert before <= self.under_way(), "a game under way was disturbed without a question"
        if reply.status_code == 409 and (insist or self.chance(0.6)):
            reply = self.post(user, (form := Form(user, reply)).action, form.data)
            assert reply.status_code != 409
        return reply

    # Choices.

    def chance(self, odds):
        return self.dice.random() < odds

    def one_of(self, things):
        if not (things := list(things)):
            raise NothingToDo
        return self.dice.choice(things)

    def game(self, *states):
        """A game that is usually in one of these states. A stale page may name any other."""
        games = self.campaign.fixtures.exclude(b=None).select_related("a__user", "b__user")
        return self._dwelling(games if self.chance(0.1) else games.filter(state__in=states), "pk")

    def result(self, *statuses):
        results = self.campaign.results.order_by("created")
        usual = results.filter(status__in=statuses)
        return self._dwelling(results if self.chance(0.1) else usual, "fixture_id")

    def _dwelling(self, things, game_id):
        """Prefer the game that was last acted on, so that one game has a long history."""
        same = [thing for thing in things if getattr(thing, game_id) == self.last_game]
        chosen = self.one_of(same if same and self.chance(0.7) else things)
        self.last_game = getattr(chosen, game_id)
        return chosen

    def entry(self, **filters):
        return self.one_of(self.campaign.entries.exclude(status="neutral").filter(**filters))

    def player_of(self, game):
        return self.one_of(entry.user for entry in game.sides.values() if entry.user)

    def teller_of(self, game):
        """One of its players, or else the organiser."""
        players = [entry.user for entry in game.sides.values() if entry.user]
        return self.one_of([*players, *players, self.organiser])

    # What is so.

    def under_way(self):
        games = Fixture.objects.filter(state__in=(State.AT_TABLE, State.IN_BROWSER))
        return set(games.values_list("pk", "state"))

    def squadrons(self):
        campaign = self.campaign
        return squadrons(campaign, campaign.entries.all())

    def cached(self):
        """The stored standings and careers."""
        campaign = self.campaign
        careers = campaign.pilots.order_by("entry", "pilot").values()
        return list(campaign.standings.values()), [career | {"id": None} for career in careers]

    def facts(self):
        """All that an act may change only with a note, and that undoing it must put back."""
        if self._facts[0] != (requests := self.statuses.total()):
            self._facts = requests, self._read_facts()
        return self._facts[1]

    def _read_facts(self):
        campaign = self.campaign
        live = campaign.results.exclude(status="void")
        return {
            "cached": self.cached(),
            "balances": {
                pk: (each.record.requisition, each.record.wrecks, each.pinned)
                for pk, each in self.squadrons().items()
            },
            "fixtures": [
                (pk, "to play" if state in Fixture.UNREPORTED else state)
                for pk, state in campaign.fixtures.values_list("pk", "state")
            ],
            "results": set(live.values_list("fixture", "winner", "kind", "status")),
            "entries": list(campaign.entries.values_list("pk", "user", "status")),
            "stage": (campaign.seeds, campaign.finished),
        }


def open_season(cast, *, organiser_plays=False, rivals=0, **settings):
    """Enter the players and two guests, of whom one has a fleet."""
    season, boss = Season(cast), cast.organiser
    terms = {"name": "Winter", "game": "eagles", "permadeath": True, "auto_resolve": True}
    if settings["format"] == "operation":
        terms["operation"] = season.call(boss, "operations/import", write_plan(LONG_WAY)).json()[
            "id"
        ]
    campaign = season.call(boss, "campaigns", terms | settings).json()
    season.pk, entries = campaign["id"], f"campaigns/{campaign['id']}/entries"
    users = [*cast.players[: 2 if rivals or organiser_plays else 3], boss]
    fleets = {user: season.call(user, "fleets/import", FLEET_FILE).json()["id"] for user in users}
    for user in users if organiser_plays else users[:-1]:
        season.call(user, entries, {"fleet": fleets[user], "invite": campaign["invite"]})
    season.call(boss, entries, {"guest": "Ada", "fleet": fleets[boss]})
    for _ in range(rivals):
        season.call(boss, f"{season.route}/rivals")
    if not rivals:
        season.call(boss, entries, {"guest": "Bo"})
    assert season.statuses.keys() == {201}
    return season
