"""One person deletes or undoes a part of a campaign while another is using it."""

from functools import partial

from django.urls import reverse

from fleet.campaigns.models import Campaign, Entry, Fixture, Pin
from fleet.play.matches.models import Match
from tests.fleet.races.interleaving import DONE, Race, Request, on_postgresql, run
from tests.fleet.races.scenes import FLEET_FILE, RULES, Game, Player

pytestmark = on_postgresql


def undoing(game):
    form = {"game": game.fixture, "despite": game.fixture, "statuses": DONE}
    return game.organiser.submits("campaigns:undo_round", game.campaign, 1, **form)


def test_a_round_is_undone_while_a_player_ticks():
    def scene():
        game = Game()
        change = {"value": 1, "label": "A kill", "seen": 0, "order": 1}
        ticks = {"phone": "one", "changes": {"ship.kills": change}}
        address = reverse("campaigns:ticks", args=[game.fixture])
        tick = partial(game.a.new_browser().post, address, ticks, "application/json")

        def check(one, other):
            assert not Fixture.objects.filter(pk=game.fixture).exists()

        return Race(undoing(game), Request(tick), check)

    run(scene)


def test_a_round_is_undone_while_a_player_answers():
    def scene():
        game = Game()
        match = game.fly()
        decision = match["decision"]
        answer = {"number": decision["number"], "answer": decision["options"][0]["answer"]}

        def check(one, other):
            assert not Fixture.objects.filter(pk=game.fixture).exists()
            answers = Match.objects.get(pk=match["id"], fixture=None).answers
            assert answers.filter(by_hand=True).exists() == (other.status_code == 200)

        return Race(undoing(game), game.b.calls(f"matches/{match['id']}/answers", answer), check)

    run(scene)


def test_a_campaign_is_deleted_while_a_player_resigns():
    def scene():
        game = Game()
        match = game.fly()["id"]

        def check(one, other):
            assert not Campaign.objects.filter(pk=game.campaign).exists()
            assert Match.objects.get(pk=match, fixture=None).is_finished

        deleting = game.organiser.submits("campaigns:delete", game.campaign, statuses=DONE)
        return Race(deleting, game.b.calls(f"matches/{match}/resign", statuses=DONE), check)

    run(scene)


def test_a_fleet_is_deleted_while_its_homebrew_is_approved():
    (ship,) = FLEET_FILE["ships"]
    file = FLEET_FILE | {"ships": [ship | {"design": ship["design"] | {"weapons": []}}]}
    terms = {"name": "Ladder", "game": RULES.key, "format": "ladder", "homebrew": "approved"}
    organiser, player = Player(), Player()

    def scene():
        campaign, fleet = organiser.does("campaigns", terms), player.does("fleets/import", file)
        order = {"fleet": fleet["id"], "invite": campaign["invite"]}
        entry = player.does(f"campaigns/{campaign['id']}/entries", order)["id"]
        pin = Pin.objects.get(entry=entry, place=None)

        def check(one, other):
            assert Entry.objects.filter(pk=entry, status="active", fleet=None).exists()

        deleting = player.calls(f"fleets/{fleet['id']}", method="delete", statuses=DONE)
        return Race(deleting, organiser.submits("campaigns:approve", pin.pk, statuses=DONE), check)

    run(scene)
