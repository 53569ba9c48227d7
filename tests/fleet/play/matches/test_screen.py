"""What the playing screen says of a match: its score, its cards, its story and its end."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.engine.registry import GAMES
from battles.models import Battle
from fleet.play.matches import playing
from fleet.play.matches.models import Match
from fleet.play.matches.people import Person
from tests.conftest import PASSWORD
from tests.fleet.play.matches.tables import against, between, duel
from tests.fleet.play.matches.test_pages import QUICK, send, url

GALACTICA = GAMES["galactica"]


def follow_hint(browser, view, **query):
    hints = browser.get(view["urls"]["hint"]).json()["hints"]
    return browser.post(
        view["urls"]["answer"], {"answers": hints}, "application/json", query_params=query
    ).json()


def test_the_round_is_that_of_the_question_and_every_ship_has_a_card(visit, owner):
    match, browser = duel(owner, GAMES["eagles"], ships=2), visit(owner)
    view = browser.get(url("play", match)).context["view"]
    assert set(view["cards"]) == {"a1", "a2", "b1", "b2"}
    assert any(text for card in view["cards"].values() for _, text in card["traits"])
    for _ in range(2):
        view = follow_hint(browser, view)
    assert (view["round"], view["standing"]["round_limit"]) == (1, 12)
    assert "Yet to activate" in view["standing"]["effects"]["a2"]


def test_an_answer_brings_only_the_beats_that_the_screen_lacks(visit, owner):
    match, browser = against(owner, GALACTICA), visit(owner)
    first = browser.get(url("view", match)).json()
    new = follow_hint(browser, first, told=first["replay"]["mark"])["replay"]
    assert new["start"] == len(first["replay"]["beats"]) > 0
    for stale in ("3-1", "9" * 5000, "²"):
        whole = browser.get(url("view", match), {"told": stale}).json()["replay"]
        assert whole["beats"] == first["replay"]["beats"] + new["beats"]


def test_the_reinforced_commander_has_more_points_on_either_side(rules, owner):
    for side, computer in ("ab", "ba"):
        plain, hard = (
            against(owner, rules, commander=name, side=side) for name in ("standard", "reinforced")
        )
        before, after = (
            {s: sum(e.points for e in match.setup.entrants if e.side == s) for s in "ab"}
            for match in (plain, hard)
        )
        assert hard.sides[computer].commander == "standard"
        assert after[side] == before[side]
        assert 1.1 < after[computer] / before[computer] < 1.4


def test_the_end_says_who_won_and_why_to_each_player(visit, owner, fellow):
    match = between(owner, fellow, GALACTICA)
    visit(owner).post(url("resign", match))
    lost, won = (visit(user).get(url("view", match)).json()["ending"] for user in (owner, fellow))
    assert (lost["title"], won["title"]) == ("Defeat", "Victory")
    resigned = f"{match.sides['a'].fleet_name} resigned in round 1."
    assert lost["why"].endswith(resigned)
    report = visit(fellow).get(url("report", match), follow=True).context["summary"]
    assert report.account.startswith(resigned)


def test_both_players_are_told_when_the_computer_takes_over(visit, owner, fellow):
    match = between(owner, fellow)
    playing.finish_for_me(person=Person(owner), match=match)
    own, other = (visit(user).get(url("view", match)).json()["notice"] for user in (owner, fellow))
    assert own == "The computer took over your fleet."
    assert other == f"The computer took over {match.sides['a'].fleet_name}."


def test_a_move_made_after_signing_out_says_so(visit, owner):
    match, browser = against(owner), visit(owner)
    view = browser.get(url("view", match)).json()
    browser.logout()
    assert send(browser, view, {1: 0}).text.startswith("You are signed out")


def test_a_save_of_the_menu_touches_only_what_was_changed(visit, owner, fellow):
    match = between(owner, fellow)

    def loaded(user):
        page = visit(user).get(url("play", match)).text
        return dict(re.findall(r'name="(initial-\w+)" value="(\w+)"', page))

    stale = loaded(fellow)
    visit(owner).post(url("preferences", match), loaded(owner) | {"spectators": "on"})
    visit(fellow).post(url("preferences", match), stale | {"hints": "on"})
    assert Match.objects.get().watch_key
    assert Match.objects.get().sides["b"].hints
    visit(owner).post(url("preferences", match), loaded(owner))
    assert not Match.objects.get().watch_key


def test_a_visitors_finished_game_is_their_own_report_once_they_sign_in(visit, owner):
    browser = visit()
    browser.post(QUICK)
    match = Match.objects.get()
    browser.post(url("resign", match))
    browser.post(reverse("account_login"), {"login": owner.username, "password": PASSWORD})
    assert (
        browser.get(url("report", match)).url == Battle.objects.get(owner=owner).get_absolute_url()
    )


def test_the_list_of_matches_takes_no_more_queries_for_more_matches(api, owner):
    client, counts = api(owner), []
    for _ in range(3):
        against(owner)
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/api/v1/matches/").status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2]
