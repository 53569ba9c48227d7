"""The way into a match, and what the playing screen is sent."""

import json

import pytest
from django.urls import reverse

from battles.engine.registry import GAMES
from fleet.collection.fleets.models import Fleet
from fleet.play.matches import starting
from fleet.play.matches.models import Match, Player
from tests.conftest import PASSWORD
from tests.fleet.play.matches.tables import WOEHAMMER, against, between, invite

QUICK = reverse("matches:quick", args=[WOEHAMMER.stock.matchups[0].id])


def url(name, match):
    return reverse(f"matches:{name}", args=[match.pk])


def send(browser, view, answers):
    body = {"answers": [{"number": n, "answer": answer} for n, answer in answers.items()]}
    return browser.post(view["urls"]["answer"], body, "application/json")


def test_a_visitor_is_flying_two_clicks_from_the_home_page(visit):
    browser = visit()
    learn = reverse("matches:guided", args=["woehammer"])
    assert reverse("battles:list") in browser.get("/").text
    assert learn in browser.get(reverse("matches:list"), follow=True).text
    view = browser.post(learn, follow=True).context["view"]
    assert (view["title"], view["hints"]) == ("Your turn", True)

    match = Match.objects.get()
    assert visit().get(match.get_absolute_url()).status_code == 404
    browser.post(url("finish", match))
    assert "flown by players" in browser.get(url("report", match)).text
    assert match.get_absolute_url() in browser.get(reverse("battles:list")).text
    assert browser.post(url("rematch", match), follow=True).context["view"]["yours"]


def test_a_match_that_is_resigned_before_any_move_has_a_report_page(rules, visit, owner):
    match, browser = against(owner, rules, options={"deployment": "players"}), visit(owner)
    assert "resigned" in browser.post(url("resign", match), follow=True).context["view"]["headline"]
    assert "resigned" in browser.get(url("report", match), follow=True).text


def test_a_visitor_has_few_matches_open_and_keeps_them_on_signing_in(visit, owner, monkeypatch):
    monkeypatch.setattr(starting, "MOST_OPEN_FOR_VISITORS", 1)
    browser = visit()
    browser.post(QUICK)
    assert "which is the limit" in browser.post(QUICK).text
    browser.post(reverse("account_login"), {"login": owner.username, "password": PASSWORD})
    assert Player.objects.get(side="a").user == owner
    assert "Your turn: " in browser.get("/").text


def test_a_friend_with_no_account_joins_by_the_link(visit, owner):
    match, host, friend = invite(owner, WOEHAMMER), visit(owner), visit()
    assert match.invite in host.get(match.get_absolute_url()).text
    assert host.get(url("wait", match)).status_code == 204
    assert host.get(match.invite_url).url == match.get_absolute_url()
    assert friend.get(url("join", match)).status_code == 404
    fleet = Fleet.objects.stock().filter(game="woehammer")[1]
    view = friend.post(match.invite_url, {"fleet": fleet.pk}, follow=True).context["view"]
    assert view["side"] == "b"
    assert host.get(url("wait", match)).headers["HX-Refresh"] == "true"
    assert "taken up by someone else" in visit().get(match.invite_url).text


def test_a_match_is_set_up_from_a_form_that_keeps_what_was_chosen(visit, owner, fleet):
    page, browser = reverse("matches:new", args=["eagles"]), visit(owner)
    form = {"a": fleet.pk, "b": fleet.pk, "opponent": "computer", "commander": "cadet"}
    form |= {"scenario": "dogfight", "dogfight-deployment": "standard"}
    assert browser.post(page, form, follow=True).context["match"].sides["b"].commander == "cadet"
    friendly = {key: value for key, value in form.items() if key not in ("b", "commander")}
    assert (
        browser.post(page, friendly | {"opponent": "invite"}, follow=True).context["match"].invite
    )
    fleet.ships.first().seats.all().delete()
    refused = browser.post(page, form)
    assert f"{fleet}: Ship 1" in refused.text
    assert Match.objects.count() == 2


def test_an_unchanged_poll_is_one_query(visit, owner, fellow, django_assert_num_queries):
    match, browser = between(owner, fellow), visit(owner)
    view = browser.get(url("view", match)).json()
    with django_assert_num_queries(1):
        assert browser.get(url("view", match), {"revision": view["revision"]}).status_code == 204
    send(visit(fellow), view, {2: 0})
    assert browser.get(url("view", match), {"revision": view["revision"]}).status_code == 200


def test_a_whole_flight_is_planned_at_once_or_not_at_all(visit, owner, fellow):
    match, browser = between(owner, fellow, GAMES["galactica"]), visit(owner)
    view = browser.get(url("view", match)).json()
    plans = {decision["number"]: ["jink"] for decision in view["decisions"]}
    assert len(plans) == 4
    refused = send(browser, view, plans | {max(plans): ["aimed_fire", "snap_fire"]})
    assert (refused.status_code, match.answers.count()) == (400, 0)
    assert "Aimed fire and snap fire are both class D" in refused.text
    sealed = send(browser, view, plans).json()
    assert (sealed["headline"], sealed["take_back"]) == ("Waiting for fellow", min(plans))
    undone = browser.post(view["urls"]["take_back"], {"number": min(plans)}, "application/json")
    assert undone.json()["decisions"] == view["decisions"]


def test_a_drag_stops_at_the_legal_arc_and_an_illegal_move_names_the_ship(visit, owner):
    match, browser = against(owner), visit(owner)
    view = send(browser, browser.get(url("view", match)).json(), {1: 0}).json()
    [order] = view["decisions"]
    draft = next(option["draft"] for option in order["options"] if "draft" in option)
    asked = {"number": order["number"], "draft": json.dumps(draft), "x": 10, "y": 900}
    preview = browser.get(url("preview", match), asked).json()
    assert preview["answer"]["turn"] == min(90, preview["reach"]["width"] / 2)
    assert preview["answer"]["distance"] == preview["reach"]["radius"]
    refused = send(browser, view, {order["number"]: draft | {"distance": 40}})
    assert refused.text.startswith(
        f"{WOEHAMMER.stock.fleets[0].ships[0].pilot.name} can move up to"
    )


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b'{"answers": []}', b"[" * 5000])
def test_a_garbled_request_is_refused_in_words(body, visit, owner):
    match, browser = against(owner), visit(owner)
    for route in ("answer", "take_back"):
        reply = browser.post(url(route, match), body, "application/json")
        assert (reply.status_code, reply.text[:27]) == (400, "That request cannot be read")
    assert browser.get(url("preview", match), {"number": 1, "draft": body}).status_code == 400


def test_a_guided_game_teaches_each_rule_once_as_it_comes_up(rules, visit):
    browser, taught = visit(), []
    view = browser.post(reverse("matches:guided", args=[rules.key]), follow=True).context["view"]
    assert view["lessons"][0]["title"] == "How to win"
    while view["decisions"] and len(taught) < 5:
        taught += [lesson["title"] for lesson in view["lessons"]]
        hints = browser.get(view["urls"]["hint"]).json()["hints"]
        view = send(browser, view, {hint["number"]: hint["answer"] for hint in hints}).json()
    assert len(set(taught)) == len(taught) >= 5
