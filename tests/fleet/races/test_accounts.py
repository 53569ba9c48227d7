"""An account is deleted while its owner, or their opponent, is writing."""

from functools import partial
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from battles.models import Battle
from fleet.accounts.models import PLACEHOLDER_PREFIX, User
from fleet.campaigns.models import Result
from fleet.exchange.archive.writing import write_archive
from fleet.exchange.exports import export_roster
from fleet.exchange.services import open_preview, roster_of
from fleet.play.matches.models import Match
from tests.fleet.races.interleaving import DONE, DONE_OR_TOO_LATE, Race, Request, on_postgresql, run
from tests.fleet.races.scenes import FLEET_FILE, RULES, Game, Player
from tests.tasks import run_tasks

pytestmark = on_postgresql

LADDER = {"name": "Ladder", "game": RULES.key, "format": "ladder"}
# A request that comes after the deletion finds that its token is no longer valid.
AS_THE_LEAVER = {"statuses": (*DONE_OR_TOO_LATE, 401)}


def friendly():
    a, b = Player(), Player()
    match = a.does("matches", {"a": a.fleet, "opponent": "invite"})
    b.does(f"matches/{match['id']}/join", {"fleet": b.fleet, "invite": match["invite"]})
    return a, b, match["id"]


def fixture():
    game = Game()
    return game.a, game.b, game.fly()["id"]


@pytest.mark.parametrize("begin", [friendly, fixture])
def test_an_account_is_deleted_while_its_opponent_resigns(begin):
    def scene():
        leaver, opponent, pk = begin()

        def check(one, other):
            match = Match.objects.get(pk=pk)
            assert leaver.is_gone
            assert match.is_finished
            assert Battle.objects.filter(owner=opponent.user).count() == 1
            counted = Result.objects.filter(campaign__entries__user=opponent.user)
            assert counted.filter(status="confirmed").count() == (begin is fixture)

        return Race(leaver.leaves(), opponent.calls(f"matches/{pk}/resign", statuses=DONE), check)

    run(scene)


def test_both_players_of_a_match_delete_their_accounts():
    def scene():
        a, b, _ = fixture()

        def check(one, other):
            assert a.is_gone
            assert b.is_gone

        return Race(a.leaves(), b.leaves(), check)

    run(scene)


def test_an_account_is_deleted_while_its_game_is_recorded():
    def scene():
        game = Game()
        told = {"a": game.a.entry, "b": game.b.entry, "winner": game.a.entry}
        # Once the player has left, the game is a walkover and cannot be reported.
        report = game.organiser.calls(f"{game.route}/results", told, statuses=(201, 400, 409))

        def check(one, other):
            assert game.a.is_gone
            assert Result.objects.filter(fixture=game.fixture, status="confirmed").count() == 1

        return Race(game.a.leaves(), report, check)

    run(scene)


def importing_an_archive(player, source):
    write_archive(source.user, archive := BytesIO())
    return player.submits("exchange:account", file=SimpleUploadedFile("a.zip", archive.getvalue()))


def uploading_a_roster(player, source):
    file = SimpleUploadedFile("r.json", export_roster(roster_of(source.user, RULES.key), "json"))
    return player.submits("exchange:import_roster", file=file)


def saving_a_roster(player, source):
    preview = open_preview(user=player.user, content=roster_of(source.user, RULES.key), notes=())
    return player.submits("exchange:preview", preview.pk)


def importing_a_fleet(player, source):
    return player.calls("fleets/import", FLEET_FILE, **AS_THE_LEAVER)


def opening_a_campaign(player, source):
    return player.calls("campaigns", LADDER, **AS_THE_LEAVER)


def simulating_a_battle(player, source):
    return player.calls("battles", {"a": player.fleet, "b": player.fleet}, **AS_THE_LEAVER)


def starting_a_match(player, source):
    return player.calls("matches", {"a": player.fleet, "opponent": "invite"}, **AS_THE_LEAVER)


def filling_a_fleet(player, source):
    points = player.does(f"fleets/{player.fleet}", method="get")["points"]
    player.does(f"fleets/{player.fleet}", {"points_limit": 2 * points}, "patch")
    study = player.does("fills", {"fleet": player.fleet})["id"]
    player.does(f"fills/{study}/cancel")
    return player.calls(f"fills/{study}/apply", {"suggestion": 0}, **AS_THE_LEAVER)


def claiming_a_guest(player, source):
    campaign = source.does("campaigns", LADDER)["id"]
    link = source.does(f"campaigns/{campaign}/entries", {"guest": "Ada"})["claim"]
    return Request(partial(player.new_browser().post, link))


def making_a_token(player, source):
    return player.submits("accounts:home", label="Bot")


def leaving_twice(player, source):
    return player.leaves()


@pytest.mark.parametrize(
    "write",
    [
        importing_an_archive,
        uploading_a_roster,
        saving_a_roster,
        importing_a_fleet,
        opening_a_campaign,
        simulating_a_battle,
        starting_a_match,
        filling_a_fleet,
        claiming_a_guest,
        making_a_token,
        leaving_twice,
    ],
)
def test_an_account_is_deleted_while_its_owner_writes(write):
    source = Player()
    assert source.fleet

    def scene():
        player = Player()

        def check(one, other):
            run_tasks()
            assert player.is_gone
            assert not User.objects.filter(username__startswith=PLACEHOLDER_PREFIX).exists()

        return Race(player.leaves(), write(player, source), check)

    run(scene)
