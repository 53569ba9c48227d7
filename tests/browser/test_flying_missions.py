"""A stock mission, from its form to its replay."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.flying import FINISHED, Flyer

LOG_STARTS_WHOLE = """log => {
  const { top } = log.getBoundingClientRect();
  const boxes = [...log.children].map((line) => line.getBoundingClientRect());
  return !boxes.some((box) => box.top < top - 1 && box.bottom > top + 2);
}"""


def test_a_mission_is_chosen_briefed_flown_and_replayed(open_page, owner):
    page = open_page(owner, PHONE, has_touch=True, reduced_motion="reduce")
    page.goto(reverse("matches:new", args=["galactica"]))
    page.get_by_label("Mission", exact=True).select_option(label="The Water Run")
    page.get_by_label("Raiders", exact=True).check()
    expect(page.locator("#chosen-mission .notice")).to_contain_text("flies as Raiders")
    expect(page.locator("#sides > :first-child .eyebrow")).to_have_text("You")
    page.get_by_role("button", name="Start the battle").click()

    expect(page.locator("#briefing blockquote")).to_be_visible()
    page.get_by_role("button", name="To the battle").click()
    expect(page.locator("#fleet-b")).to_have_class(re.compile("own"))
    expect(page.locator(".feature.zone")).to_have_count(1)
    expect(page.locator(".ship.b.gone").first).to_be_attached()
    expect(page.locator(".ship.a .mark").first).to_be_attached()
    flyer = Flyer(page, "finger", side="b")
    flyer.wait()
    flyer.decide()
    flyer.wait()
    assert page.locator("#log").evaluate(LOG_STARTS_WHOLE)

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Finish this for me").click()
    expect(page.locator(FINISHED)).to_be_visible()
    scores = [page.locator(f"#score-{side}").inner_text().split()[0] for side in "ab"]
    page.get_by_role("link", name="Read the report").click()
    expect(page.locator(".objectives tfoot td")).to_have_text(scores)
    expect(page.locator("#status")).to_contain_text("in reserve")
    page.locator("#scrub").press("End")
    expect(page.locator("#round")).to_contain_text("–".join(scores))
    expect(page.locator("#status")).not_to_contain_text("in reserve")


def test_their_fleet_can_be_left_as_it_is_and_back_keeps_every_choice(open_page):
    page = open_page(reduced_motion="reduce")
    page.goto(reverse("matches:new", args=["galactica"]))
    theirs = page.locator("#sides > :last-child")
    as_it_is = theirs.inner_text()
    page.get_by_label("Difficulty").select_option("cadet")
    page.get_by_label("Mission", exact=True).select_option(label="The Water Run")
    page.get_by_label("Raiders", exact=True).check()
    expect(page.locator("#chosen-mission .notice")).to_contain_text("flies as Raiders")
    expect(theirs).not_to_have_text(as_it_is, use_inner_text=True)
    page.get_by_label("Add or drop their ships").click()
    expect(theirs).to_have_text(as_it_is, use_inner_text=True)

    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator("#briefing")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Raiders", exact=True)).to_be_checked()
    expect(page.get_by_label("Add or drop their ships")).not_to_be_checked()
    expect(page.get_by_label("Difficulty")).to_have_value("cadet")
