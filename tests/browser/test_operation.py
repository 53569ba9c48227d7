"""A newcomer flies a stock operation."""

import re

import pytest
from playwright.sync_api import expect

from fleet.campaigns.formats.operation.stock import STOCK
from tests.browser.clicks import Clicks
from tests.browser.conftest import PHONE
from tests.browser.flying import FINISHED, Flyer
from tests.conftest import PASSWORD
from tests.fleet.hosting.rig import new_site

PLAN = STOCK["eagles"]


@pytest.fixture
def site():
    with new_site() as site:
        site.serve("--web=1")
        yield site


@pytest.fixture
def page(browser, site, faults):
    with browser.new_context(base_url=site.url, viewport=PHONE, reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def end_battle(page, how):
    page.get_by_text("Menu", exact=True).click()
    press(page, how)
    expect(page.locator(FINISHED)).to_be_visible(timeout=60_000)
    press(page, "On with the campaign")
    press(page, "On with the story")


@pytest.mark.journey
def test_four_clicks_lead_from_the_home_page_to_the_first_move(open_page, owner):
    clicks = Clicks(page := open_page(owner, reduced_motion="reduce"))
    page.goto("/")
    press(page, f"Start {PLAN.name}")
    press(page, "Fly it")
    (flyer := Flyer(page, "mouse")).wait()
    expect(flyer.desk).not_to_contain_text("Deploy")
    for question in ("Which ship goes next?", "How many dice"):
        expect(flyer.desk).to_contain_text(question)
        flyer.decide()
        flyer.wait()
    assert clicks.count <= 4


@pytest.mark.slow
def test_a_newcomer_flies_through_a_defeat_and_a_restart_to_an_ending(page, site):
    page.goto("/accounts/signup/")
    for name, value in (("username", "newcomer"), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.fill(f"[name={name}]", value)
    page.press("[name=password2]", "Enter")

    press(page, f"Start {PLAN.name}")
    chapter, first = page.locator(".stage h2"), PLAN.chapters[0]
    expect(chapter).to_have_text(first.title)
    press(page, "Fly it")
    (flyer := Flyer(page, "mouse")).wait()
    end_battle(page, "Resign")
    expect(page.locator(".story .lost")).to_contain_text(first.lost.text)
    expect(chapter).to_have_text(PLAN.scenes[first.lost.next].title)

    press(page, "Fly it")
    flyer.wait()
    site.server.terminate()
    site.server.wait(60)
    site.serve("--web=1")
    page.reload()
    flyer.wait()
    flyer.decide()
    end_battle(page, "Finish this for me")

    for flown in (2, 3, 4):
        expect(page.locator(".story > :is(.won, .lost, .drew)")).to_have_count(flown)
        press(page, "Simulate it")
        press(page, "On with the story")
    expect(chapter).to_have_text(re.compile("|".join(ending.title for ending in PLAN.endings)))
    expect(page.locator(".story-map .link.flown")).to_have_count(5)
    expect(page.locator(".page-head")).to_contain_text("finished")
