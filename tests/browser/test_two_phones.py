"""Two players keep one game's score on two phones, in a hall whose network comes and goes."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.engine.registry import GAMES
from fleet.campaigns.models import Result
from tests.browser.conftest import PHONE
from tests.fleet.campaigns.club import Club


def ship(page, entry, place):
    return page.locator(".side", has_text=f"{entry}:").locator(".ship").nth(place)


def sit_down(open_page, entry, fixture):
    page = open_page(entry.user, viewport=PHONE)
    page.goto(reverse("cards:fixture_table", args=[fixture.pk]))
    page.wait_for_selector("form[data-checked-in]")
    return page


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_game_is_ticked_through_a_cut_and_ends_in_one_result(open_page, organiser):
    club = Club(organiser)
    a, b = club.entries
    fixture = club.challenge(a, b)
    one, two = (sit_down(open_page, entry, fixture) for entry in (a, b))
    one.get_by_label("Round: one more").click()
    two.get_by_role("radio").first.check()
    expect(two.get_by_role("status")).to_contain_text("Round 2")
    expect(one.get_by_role("radio").last).to_be_checked()

    two.evaluate("navigator.serviceWorker.ready.then(() => true)")
    two.context.set_offline(True)
    ship(two, a, 1).get_by_label(re.compile(": X")).check()
    ship(two, b, 0).get_by_label("One more kill").click()
    two.get_by_label(f"Score of {a}", exact=True).fill("5")
    two.reload()
    expect(ship(two, a, 1).get_by_label("Destroyed")).to_be_checked()
    expect(two.get_by_text("4 ticks to send")).to_be_visible()
    with two.expect_event("dialog"):
        two.get_by_role("link", name="Report the result").click()
    expect(two.get_by_text("No connection")).to_be_in_viewport()

    for place in (2, 3):
        ship(one, b, place).get_by_label("Destroyed").check()
    ship(one, a, 0).get_by_label("One more kill").click(click_count=2)
    ship(one, b, 0).get_by_label("One more kill").click()
    one.get_by_label(f"Score of {a}", exact=True).fill("70")
    one.wait_for_function(
        "key => !Object.keys(JSON.parse(localStorage[key]).waiting).length",
        arg=f"table:{fixture.pk}",
    )

    two.context.set_offline(False)
    for page in (one, two):
        tallies = page.locator(".losses")
        expect(tallies.filter(has_text="2 kills · 1 of 4 lost")).to_have_count(1)
        expect(tallies.filter(has_text="1 kill · 2 of 4 lost")).to_have_count(1)
    clash = f"Score of {a} was 5 here, but 70 on the other phone, which stands."
    expect(two.locator("#unused li")).to_have_text([clash])
    assert fits(two)

    for page in (one, two):
        page.get_by_role("link", name="Report the result").click()
        page.get_by_role("radio", name=str(a)).check()
    for page in (one, two):
        page.get_by_role("button", name="Send the report").click()
        expect(page.get_by_role("heading", name=f"{a} beat {b}")).to_be_visible()
    result = Result.objects.get()
    assert (result.status, result.scores) == ("confirmed", {"a": 70, "b": 0})
    assert {side: [(s.fate[0], s.kills) for s in f] for side, f in result.flown.items()} == {
        "a": [("s", 2), ("d", 0), ("s", 0), ("s", 0)],
        "b": [("s", 1), ("s", 0), ("d", 0), ("d", 0)],
    }


def test_ticks_for_a_ship_that_left_or_a_game_that_closed_are_named(open_page, organiser):
    club = Club(organiser, players=3, underdog=False)
    a, b, c = club.entries
    fixture, flyers = club.challenge(a, b), club.squadron(a).ready
    page = sit_down(open_page, a, fixture)
    page.context.set_offline(True)  # A tick that arrived would fix the line-ups as they are.
    ship(page, a, 3).get_by_label("One more kill").click()
    club.play(a, c, c, ships={(a.pk, flyer.key): ("destroyed", 0) for flyer in flyers})
    page.context.set_offline(False)
    expect(page.locator("#strays li")).to_have_text([f"{a}’s {flyers[3].names}: Kills"])
    expect(page.locator(".losses").first).to_contain_text("0 kills")

    page.wait_for_selector("form[data-checked-in]")
    page.context.set_offline(True)
    ship(page, b, 0).get_by_label("Destroyed").check()
    club.play(a, b, a)
    page.context.set_offline(False)
    expect(page.get_by_text("This battle is settled")).to_be_visible()
    expect(page.locator("#unused li")).to_contain_text("Destroyed came after the battle was closed")


@pytest.mark.parametrize(("game", "vital"), [("galactica", 1), ("woehammer", 2)])
def test_each_game_wrecks_a_ship_by_its_own_rule_and_long_names_fit(
    open_page, organiser, game, vital
):
    club = Club(organiser, rules=GAMES[game])
    a, b = club.entries
    a.user.username = "W" * 60
    a.user.save()
    page = sit_down(open_page, a, club.challenge(a, b))
    first = ship(page, a, 0)
    for box in first.locator("[data-vital]").all()[:vital]:
        expect(first.get_by_label("Destroyed")).not_to_be_checked()
        box.check()
    expect(first.get_by_label("Destroyed")).to_be_checked()
    box.uncheck()
    expect(first.get_by_label("Destroyed")).not_to_be_checked()
    expect(first.get_by_label("Speed now", exact=True)).to_have_count(int(game == "galactica"))
    assert fits(page)
    page.get_by_role("link", name="Report the result").click()
    expect(page.get_by_text("Filled in from table mode")).to_be_visible()
    assert fits(page)


def test_undoing_a_round_names_the_game_under_way_and_its_phone_says_so(open_page, organiser):
    club = Club(organiser, "swiss")
    (fixture,) = club.pair(1)
    phone, boss = sit_down(open_page, fixture.a, fixture), open_page(organiser, viewport=PHONE)
    with phone.expect_response(lambda reply: reply.request.method == "POST"):
        ship(phone, fixture.b, 0).get_by_label("Destroyed").check()
    boss.goto(reverse("campaigns:latest_round", args=[club.campaign.pk]))
    boss.get_by_role("button", name="Undo this round").click()
    expect(boss.get_by_text(f"{fixture}, in table mode")).to_be_visible()
    boss.get_by_role("button", name="Go ahead anyway").click()
    expect(phone.get_by_text("This battle has been withdrawn")).to_be_in_viewport()
    expect(phone.get_by_text("No connection")).to_be_hidden()
    expect(ship(phone, fixture.b, 0).get_by_label("Destroyed")).to_be_checked()
