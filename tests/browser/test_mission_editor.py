"""The mission editor in a real browser: by mouse, by finger and by keyboard."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from fleet.collection.missions.models import Mission
from fleet.play.lab import services as lab
from fleet.play.matches.models import Match
from tests.browser.conftest import PHONE
from tests.browser.flying import Flyer
from tests.fleet.collection.missions.samples import relay
from tests.tasks import run_tasks

WEAK = {"share": 20}


def middle(page, selector):
    """Find and measure in one step, since each preview draws the board afresh."""
    box = page.evaluate("css => document.querySelector(css).getBoundingClientRect()", selector)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, selector, right, down):
    x, y = middle(page, selector)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=3)
    page.mouse.up()


def swipe(page, selector, right, down):
    (x, y), screen = middle(page, selector), page.context.new_cdp_session(page)
    for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        points = [{"x": x + right * part, "y": y + down * part}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def chosen(page, field):
    return page.locator(f"#pieces .row:visible [name$=-{field}]")


def layout(page):
    return [float(chosen(page, field).input_value()) for field in ("x", "y", "radius")]


def test_a_mission_is_written_tested_shared_and_flown_by_another(
    open_page, owner, fellow, monkeypatch
):
    monkeypatch.setattr(lab, "TEST_BATTLES", 4)
    monkeypatch.setattr(lab, "FEWEST_TEST_BATTLES", 4)
    page = open_page(owner)
    page.goto(reverse("missions:list"))
    page.get_by_role("link", name="Write one for Eagles").click()
    expect(page.get_by_text("nothing scores")).to_be_visible()
    page.locator("#id_name").fill("Last Picket")
    page.get_by_label("Rounds").fill("3")
    press(page, "+ Asteroid")
    drag(page, ".piece.chosen", 0, 150)
    press(page, "+ Zone")
    chosen(page, "name").fill("The Gate")
    press(page, "Add an objective")
    page.get_by_label("Task").select_option("survive")
    expect(page.get_by_label("Until round")).to_have_value("3")
    page.get_by_label("Until round").fill("")
    page.get_by_label("Task").select_option("hold")
    page.get_by_label("Victory points", exact=True).fill("15")
    expect(page.locator("#preview")).to_contain_text("15 VP for each round")
    expect(page.locator("#preview")).to_contain_text("in The Gate")
    page.locator("#id_a-briefing").fill("Let <b>no one</b> through.")

    press(page, "Test it")
    page.wait_for_url("**/lab/studies/*/")
    run_tasks()
    expect(page.get_by_role("heading", name="Balance")).to_be_visible()
    page.get_by_role("link", name="Back to the mission").click()
    page.get_by_label("Who can see this mission").select_option("unlisted")
    press(page, "Apply")
    link = page.get_by_label("Link", exact=True).input_value()

    theirs = open_page(fellow, viewport=PHONE)
    theirs.goto(link)
    expect(theirs.get_by_text("Let <b>no one</b> through.")).to_be_visible()
    theirs.get_by_role("link", name="Play a battle").click()
    press(theirs, "Start the battle")
    press(theirs, "To the battle")
    flyer = Flyer(theirs, "mouse")
    flyer.wait()
    flyer.decide()
    expect(theirs.locator("#board [data-feature=zone_1]")).to_be_attached()
    assert Match.objects.get().mission == Mission.objects.get(owner=owner).snapshot()


def test_a_piece_is_moved_and_resized_by_finger_and_by_keyboard(open_page, owner, rules):
    page = open_page(owner, viewport=PHONE, has_touch=True)
    page.goto(reverse("missions:new", args=[rules.key]))
    press(page, "+ Zone")
    x, y, radius = layout(page)
    swipe(page, ".piece.chosen", 0, -60)
    swipe(page, "[data-grip=size]", 20, 20)
    moved = layout(page)
    assert (abs(moved[0] - x) <= 1, moved[1] > y, moved[2] > radius) == (True, True, True)
    for key in ("ArrowRight", "ArrowDown", "["):
        page.locator("#board > svg").press(key)
    step = 1 if rules.mission_kit.grid == "hex" else 0.5
    assert layout(page) == [moved[0] + step, moved[1] - step, moved[2] - step]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    # The script puts a piece where the server does, on hexes too.
    keyed = layout(page)
    press(page, "Save")
    (zone,) = Mission.objects.get(owner=owner).snapshot().zones
    assert [zone.x, zone.y, zone.radius] == keyed
    page.get_by_role("link", name="Edit").click()
    centre, ring = rules.mission_kit.on_board(zone.centre), page.locator("[data-piece=zones-0]")
    drawn = [float(ring.get_attribute(name)) for name in ("cx", "cy")]
    assert drawn == pytest.approx([centre.real, centre.imag], abs=0.01)


def test_a_removal_is_named_as_a_problem_is_undone_and_survives_back(open_page, owner):
    page, mission = open_page(owner), relay(owner)
    page.goto(reverse("missions:edit", args=[mission.pk]))
    page.mouse.click(*middle(page, "[data-piece=zones-0]"))
    page.keyboard.press("Delete")
    expect(page.get_by_role("link", name="Objective 1: there is no zone")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_role("link", name="Ready to play")).to_be_visible()
    press(page, "+ Reinforcements")
    drag(page, "path.grip", -40, 80)
    heading = int(chosen(page, "heading").input_value())
    page.get_by_role("link", name="Cancel").click()
    page.wait_for_url(f"**{mission.get_absolute_url()}")
    page.go_back()
    expect(page.get_by_role("button", name="Round 3")).to_be_visible()
    press(page, "Save")
    saved = Mission.objects.find(mission.pk).snapshot()
    assert (saved.zones, saved.waves[0].heading) == (mission.snapshot().zones, heading)
    assert 180 < heading < 360


def test_the_even_share_is_taken_and_the_mission_is_flown_from_the_editor(
    open_page, owner, monkeypatch
):
    monkeypatch.setattr(lab, "TEST_BATTLES", 8)
    page, mission = open_page(owner), relay(owner, rounds=4, points=150, attrition=100, b=WEAK)
    page.goto(mission.get_absolute_url())
    page.get_by_text("More", exact=True).click()
    press(page, "Test it")
    page.wait_for_url("**/lab/studies/*/")
    run_tasks()
    offer = page.get_by_role("button", name="Use ")
    share = int(offer.inner_text().removeprefix("Use ").removesuffix("%"))
    offer.click()
    page.get_by_role("link", name="Edit").click()
    press(page, "Play it")
    press(page, "Start the battle")
    expect(page.locator("#board .ship").first).to_be_attached()
    assert Match.objects.get().mission.b.share == share > WEAK["share"]
