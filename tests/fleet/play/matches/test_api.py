import pytest

from battles.engine.core.report import read_report
from battles.engine.registry import VERSIONS
from battles.engine.verify import first_difference
from fleet.collection.fleets.models import Fleet
from fleet.play.matches import starting
from fleet.play.matches.models import Answer, Match
from tests.fleet.play.matches.tables import WOEHAMMER, Bot, against, between, duel

MATCHES = "/api/v1/matches/"


def stock(game, place=0):
    return Fleet.objects.stock().filter(game=game)[place].pk


def report_of(client, match):
    reply = client.get(f"/api/v1/battles/{match['battle']}/report/")
    assert reply.status_code == 200
    return read_report(reply.content)


@pytest.mark.parametrize(("game", "version"), VERSIONS)
def test_random_play_reaches_a_report_that_verifies(game, version, api, owner):
    """The benchmark plays a hundred of each."""
    client = api(owner)
    body = {"a": stock(game), "b": stock(game, 1), "opponent": "computer", "rules_version": version}
    reply = client.post(MATCHES, body)
    assert (reply.status_code, reply.json()["status"]) == (201, "playing")
    match = Bot(client, reply.json()["id"]).play()
    assert (match["status"], match["rules_version"]) == ("finished", version)
    report = report_of(client, match)
    assert (report.rules_version, first_difference(report)) == (version, None)
    assert (report.events, report.commanders) == (match["events"], ("player", "standard"))


def test_a_friend_joins_by_invitation_and_both_read_the_report(api, owner, fellow, stranger):
    host, friend = api(owner), api(fellow)
    match = host.post(MATCHES, {"a": stock("woehammer"), "opponent": "invite"}).json()
    assert (match["status"], match["decision"], match["events"]) == ("waiting", None, [])
    a, b = Bot(host, match["id"]), Bot(friend, match["id"])
    offer = {"invite": match["invite"], "fleet": stock("woehammer", 1)}

    assert a.post("answers", number=1, answer=0).status_code == 409
    assert b.post("join", **offer | {"invite": "wrong"}).status_code == 404
    assert b.post("join", **offer | {"fleet": stock("eagles")}).status_code == 400
    assert "your own invitation" in a.post("join", **offer).json()["detail"]
    assert b.post("join", **offer).json() == b.post("join", **offer).json() == b.get()
    assert Bot(api(stranger), match["id"]).post("join", **offer).status_code == 400
    assert (a.get()["side"], b.get()["side"], a.get()["invite"]) == ("a", "b", None)

    ended = b.post("resign").json()
    assert (ended["status"], ended["winner"], ended["battle"]) == (
        "finished",
        "a",
        a.get()["battle"],
    )
    assert report_of(host, ended) == report_of(friend, ended)
    assert first_difference(report_of(friend, ended)) is None
    assert api(stranger).get(f"/api/v1/battles/{ended['battle']}/report/").status_code == 404
    assert a.post("resign").json()["winner"] == "a"

    host.delete(f"/api/v1/battles/{ended['battle']}/")
    assert report_of(friend, b.get()).resigned == "b"


def test_an_answer_counts_once_and_a_stale_or_illegal_one_not_at_all(api, owner, fellow):
    match = between(owner, fellow)
    a, b = Bot(api(owner), match.pk), Bot(api(fellow), match.pk)
    refused = a.post("answers", number=1, answer=99)
    assert refused.status_code == 400
    assert "A bid is a whole number from 0 to" in refused.json()["detail"]
    for nonsense in (None, True, 1.5, "1", [1]):
        assert a.post("answers", number=1, answer=nonsense).status_code == 400
    assert not Answer.objects.exists()

    assert a.answer(1, 1) == a.answer(1, 1)
    for bot, number, answer in (
        (a, 1, 2),
        (a, 1, True),
        (b, 1, 1),
        (a, 2, 0),
        (a, 3, 0),
        (a, 10**30, 0),
    ):
        assert bot.post("answers", number=number, answer=answer).status_code == 409
    b.answer(2, 0)
    assert a.answer(1, 1) == a.get()
    assert Answer.objects.count() == 2


def test_hints_are_on_against_the_computer_and_between_people_once_both_agree(api, owner, fellow):
    solo = Bot(api(owner), against(owner).pk)
    solo.answer(**solo.get("hint/"))

    match = between(owner, fellow)
    a, b = Bot(api(owner), match.pk), Bot(api(fellow), match.pk)
    for bot in (a, b):
        assert a.client.get(a.url + "hint/").status_code == 403
        bot.client.patch(bot.url, {"hints": True})
    assert b.get("hint/")["number"] == 2


def test_hints_alone_fly_a_whole_match(rules, api, owner):
    bot = Bot(api(owner), duel(owner, rules).pk)
    while bot.answer(**bot.get("hint/"))["status"] == "playing":
        pass
    assert bot.client.get(bot.url + "hint/").status_code == 409


def test_one_caller_plays_both_sides_of_a_hot_seat(api, owner):
    bot, asked = Bot(api(owner), against(owner, opponent="hotseat").pk), []

    def note(decision):
        asked.append((decision["number"], bot.get()["side"]))
        return len(asked) == 12

    bot.play(until=note)
    assert asked[:2] == [(1, "a"), (2, "b")]
    assert [number for number, _ in asked] == sorted({number for number, _ in asked})
    assert bot.post("finish").json()["status"] == "finished"


def test_a_standing_order_is_applied_by_the_server_and_stored_as_an_answer(api, owner):
    bot = Bot(api(owner), against(owner).pk)
    Match.objects.update(seed=1)  # With some dice, the battle ends before it asks either.
    while (decision := bot.get()["decision"])["kind"] not in ("aim", "pick_system"):
        bot.answer(**bot.get("hint/"))
    assert bot.client.patch(bot.url, {"standing_orders": ["bake"]}).status_code == 400
    match = bot.client.patch(bot.url, {"standing_orders": ["aim", "system"]}).json()
    assert match["decision"]["kind"] in ("bid", "give_order")
    assert not Answer.objects.get(number=decision["number"]).by_hand


def test_a_move_is_taken_back_once_however_often_that_is_asked(api, owner, fellow):
    match = between(owner, fellow)
    a, b = Bot(api(owner), match.pk), Bot(api(fellow), match.pk)
    before = a.get()
    assert a.answer(1, 3)["take_back"] == 1
    assert b.post("take-back", number=1).status_code == 409
    assert a.post("take-back", number=1).json() == a.post("take-back", number=1).json() == before
    a.answer(1, 0)
    b.answer(2, 0)
    assert "That move stands" in a.post("take-back", number=1).json()["detail"]


def test_a_rematch_between_people_begins_when_both_want_it(api, owner, fellow):
    match = between(owner, fellow)
    a, b = Bot(api(owner), match.pk), Bot(api(fellow), match.pk)
    assert a.post("rematch").status_code == 400
    a.post("resign")
    offered = a.post("rematch").json()
    assert (offered["status"], offered["waiting_for"]) == ("waiting", ["b"])
    assert a.post("rematch").json() == offered
    taken = b.post("rematch").json()
    assert (taken["id"], taken["status"]) == (offered["id"], "playing")
    assert len(set(Match.objects.values_list("seed", flat=True))) == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"b": None}, "b: choose a fleet"),
        ({"opponent": "nobody"}, "opponent:"),
        ({"scenario": "picnic"}, "scenario:"),
        ({"options": {"rounds": 99}}, "options.rounds"),
        ({"rules_version": 1}, "rules_version:"),
    ],
)
def test_a_bad_order_names_its_cause_and_starts_nothing(change, cause, api, owner):
    body = {"a": stock("woehammer"), "b": stock("woehammer"), "opponent": "computer"} | change
    reply = api(owner).post(MATCHES, body)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert not Match.objects.exists()


def test_open_matches_are_limited_and_listed(api, owner, fellow, monkeypatch):
    monkeypatch.setattr(starting, "MOST_OPEN", 2)
    client, first, second = api(owner), against(owner), against(owner, WOEHAMMER)
    body = {"a": stock("woehammer"), "opponent": "invite"}
    assert "which is the limit" in client.post(MATCHES, body).json()["detail"]
    assert [m["id"] for m in client.get(MATCHES).json()["results"]] == [second.pk, first.pk]
    assert api(fellow).get(MATCHES).json()["results"] == []
    Bot(client, first.pk).post("resign")
    offer = client.post(MATCHES, body).json()
    called_off = Bot(client, offer["id"]).post("resign").json()
    assert (called_off["status"], called_off["battle"]) == ("finished", None)
