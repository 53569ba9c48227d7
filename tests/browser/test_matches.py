"""Matches played through the playing screen's own controls, with no hints and no autopilot."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from battles.engine.registry import GAMES
from battles.engine.verify import first_difference
from fleet.play.matches import playing
from fleet.play.matches.models import Match
from fleet.play.matches.people import Person
from tests.browser.conftest import PHONE
from tests.browser.flying import Flyer
from tests.fleet.play.matches.tables import against, between, duel

LAPTOP = {"width": 1280, "height": 800}
SHORT = {"woehammer": {"rounds": 3}}
SCREENS = {
    "finger": {"viewport": PHONE, "has_touch": True},
    "mouse": {"viewport": LAPTOP},
    "keyboard": {"viewport": LAPTOP},
}


@pytest.fixture(autouse=True)
def _same_dice(monkeypatch):
    monkeypatch.setitem(vars(Match._meta.get_field("seed")), "_get_default", lambda: 7)


@pytest.fixture
def sit(open_page):
    """`sit(user, match, "finger")`: that person, at the controls."""

    def sit(user, match, hand, side="a"):
        page = open_page(user, reduced_motion="reduce", **SCREENS[hand])
        page.goto(match.get_absolute_url())
        return Flyer(page, hand, side)

    return sit


def assert_fits_and_is_accessible(page):
    assert page.evaluate("document.documentElement.scrollHeight") <= page.viewport_size["height"]
    for part in ("#board", "#prompt", "#log", ".desk-foot"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["target"]) for each in serious] == []


def assert_its_report_verifies(match):
    report = Match.objects.get(pk=match.pk).sides["a"].battle.report
    assert report.answers
    assert not first_difference(report)


@pytest.mark.journey(hand="mouse")
@pytest.mark.parametrize(
    ("game", "hand"), [("eagles", "finger"), ("galactica", "mouse"), ("woehammer", "keyboard")]
)
def test_a_whole_match_is_played_against_the_computer(sit, owner, game, hand):
    match = duel(owner, GAMES[game], **SHORT.get(game, {}))
    flyer = sit(owner, match, hand)
    expect(flyer.page).to_have_title(f"Your turn · {match} · Ready Room")
    assert_fits_and_is_accessible(flyer.page)
    flyer.fly()
    assert_its_report_verifies(match)
    expect(flyer.page.locator("#result h2")).to_have_text(re.compile("Victory|Defeat|A draw"))
    expect(flyer.page.locator("#under-way")).to_have_attribute("hidden", "")
    flyer.page.get_by_role("link", name="Read the report").click()
    expect(flyer.page.locator(".verdict")).to_be_visible()


def test_a_whole_match_is_played_between_two_browsers(sit, open_page, owner):
    match = duel(owner, GAMES["woehammer"], "invite", **SHORT["woehammer"])
    host = sit(owner, match, "mouse")
    page = open_page(reduced_motion="reduce", **SCREENS["finger"])
    page.goto(host.page.input_value("#invite-link"))
    page.get_by_role("button", name="Join").click()
    guest = Flyer(page, "finger", "b")
    for flyer in (host, guest):
        flyer.wait()
    host.decide()
    expect(host.page.locator("#headline")).to_contain_text("Waiting for")
    guest.decide()
    while (turn := Match.objects.get(pk=match.pk)).is_finished is False:
        flyer = host if "a" in turn.turn else guest
        flyer.wait()
        flyer.decide()
    for flyer in (host, guest):
        expect(flyer.page.get_by_role("link", name="Read the report")).to_be_visible()
    assert_its_report_verifies(match)


def test_one_device_hides_each_sides_plans_as_it_is_passed(sit, owner):
    flyer = sit(owner, duel(owner, GAMES["galactica"], "hotseat", ships=2), "finger")
    page, jink = flyer.page, flyer.page.locator("[data-key=jink]")
    page.get_by_role("button", name="I have it").tap()
    page.get_by_role("button", name="Evade").tap()
    page.get_by_role("button", name="Same for all").tap()
    expect(page.locator(".tab small")).to_have_text(["Evade"] * 2)
    expect(page.locator(".planned")).to_contain_text("Jink")
    expect(page.locator("#outlook")).to_contain_text("chance of a mishap")
    page.get_by_role("button", name="Seal the plans").tap()
    expect(page.locator("#prompt")).to_contain_text("Pass the device")
    assert "jink" not in page.locator("#play").inner_text().lower()
    page.get_by_role("button", name="I have it").tap()
    page.get_by_role("button", name="Change the actions").tap()
    expect(jink).to_have_attribute("aria-pressed", "false")


def test_plans_are_there_to_amend_after_a_take_back_and_a_save_of_the_menu(sit, owner, fellow):
    page = sit(owner, between(owner, fellow, GAMES["galactica"]), "mouse").page
    first = page.locator(".tab small").first
    page.get_by_role("button", name="Turn about").click()
    page.get_by_role("button", name="Seal the plans").click()
    page.get_by_role("button", name="Take back").click()
    expect(first).to_have_text("Turn about")
    page.get_by_role("button", name="Change the actions").click()
    page.locator("[data-key=bank]").click()
    expect(first).to_have_text("Own plan")
    page.get_by_role("button", name="Menu").click()
    to_manual = page.get_by_role("link", name="Help")
    expect(to_manual).to_have_attribute("href", "/manual/battles/#at-the-controls")
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    expect(page.locator(".planned")).to_contain_text(re.compile("Half loop.*Bank"))


def test_ships_on_one_spot_can_each_be_tapped_for_its_card(open_page, owner):
    match = duel(owner, GAMES["eagles"], ships=2)
    spot = {"x": 2, "y": 18, "heading": 0}
    playing.answer(person=Person(owner), match=match, answers={1: spot, 3: spot})
    watched = playing.set_preferences(person=Person(owner), match=match, spectators=True)
    page = open_page(reduced_motion="reduce", **SCREENS["finger"])
    page.goto(watched.watch_url)
    expect(page.locator("#round")).to_have_text("Round 1 of 12")
    for entrant in match.setup.entrants[:2]:
        page.locator(f"[data-ship={entrant.id}] .base").tap(force=True)
        expect(page.locator(".board-card")).to_contain_text(
            re.compile(f"{entrant.ship.pilot.name}.*SPD")
        )
        page.get_by_role("button", name="Close the card").tap()


def test_a_double_tap_a_lost_reply_and_a_second_tab_each_move_once(sit, owner):
    match = duel(owner, GAMES["eagles"], ships=4)
    page, stale = (sit(owner, match, "mouse").page for _ in range(2))
    stale.route("**/view/?*revision*", lambda route: route.fulfill(status=204))
    own = match.answers.filter(by_hand=True)
    deploy = page.get_by_role("button", name="Deploy here")

    deploy.dblclick(delay=60)
    expect(deploy).to_be_enabled()
    assert own.count() == 1

    page.route("**/answer/**", lambda route: (route.fetch(), route.abort()), times=1)
    deploy.click()
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    expect(deploy).to_be_enabled()
    expect(page.get_by_text("The connection is lost")).to_be_hidden()
    assert own.count() == 2

    stale.get_by_role("button", name="Up", exact=True).click()
    expect(stale.locator("#prompt")).to_have_text(page.locator("#prompt").inner_text())
    page.reload()
    expect(page.locator("#prompt")).to_have_text(stale.locator("#prompt").inner_text())
    assert own.count() == 2


def test_a_phone_shows_the_fleets_orders_and_moves_on_from_a_ship_that_has_fired(sit, owner):
    flyer = sit(owner, against(owner, GAMES["woehammer"]), "finger")
    page, desk = flyer.page, flyer.desk
    flyer.decide()
    for label in ("Advance together", "Move together", "No more orders"):
        expect(desk.get_by_role("button", name=label)).to_be_in_viewport(ratio=0.99)
    desk.get_by_role("button", name="Move together").tap()
    expect(page.locator(".ghost.follower")).to_have_count(3)
    desk.get_by_role("button", name="Drop Pellam").tap()
    expect(page.locator(".ghost.follower")).to_have_count(2)
    desk.get_by_role("button", name="Undo").tap()
    desk.get_by_role("button", name="Cancel").tap()
    desk.get_by_role("button", name="Advance together").tap()
    expect(page.locator("#log")).to_contain_text("fails an order")
    balthus = desk.get_by_role("button", name="Balthus", exact=True)
    balthus.tap()
    desk.get_by_role("button", name=re.compile("^Fire at")).tap()
    expect(page.locator("#log")).to_contain_text("Balthus fires")
    flyer.wait()
    while not desk.locator(".tab").count():
        flyer.decide()
        flyer.wait()
    expect(balthus).to_have_attribute("aria-pressed", "false")


def test_a_phone_deploys_a_large_fleet_for_a_mission_and_keeps_its_orders_in_one_row(sit, owner):
    rules = GAMES["woehammer"]
    [mission] = (each.key for each in rules.scenarios if each.name == "The Grain Road")
    match = against(owner, rules, scenario=mission, options={"deployment": "players"})
    flyer = sit(owner, match, "finger")
    flyer.page.get_by_role("button", name="To the battle").tap()
    flyer.wait()
    expect(flyer.page.locator("#round")).to_have_text("Set-up")
    while not (for_all := flyer.desk.locator(".for-all .option")).count():
        flyer.decide()
        flyer.wait()
    assert len({order.bounding_box()["y"] for order in for_all.all()}) == 1


def test_an_order_is_dragged_within_its_arc_undone_and_hinted(sit, owner):
    match = duel(owner, GAMES["woehammer"])
    flyer = sit(owner, match, "mouse")
    page, outlook = flyer.page, flyer.page.locator("#outlook")
    flyer.decide()
    expect(page.locator("#board .allowed")).to_be_visible()
    ship = page.locator("[data-ship=a1] .base")
    ship.hover(force=True)
    page.mouse.down()
    page.mouse.move(ship.bounding_box()["x"], 60, steps=4)
    page.mouse.up()
    expect(outlook).to_contain_text("75° to port")
    page.get_by_role("button", name="Port 15°").click()
    expect(outlook).to_contain_text("can turn up to 75")
    page.get_by_role("button", name="Starboard 15°").click()
    expect(outlook).to_contain_text("60° to port")
    page.keyboard.press("Escape")
    expect(outlook).to_contain_text("75° to port")
    page.get_by_role("button", name="Hint").click()
    expect(outlook).not_to_contain_text("75° to port")
