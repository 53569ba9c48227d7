"""Searching from a phone's masthead, and reading the manual there."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def test_results_follow_the_typing_and_are_there_after_back(open_page, owner, fleet):
    page = open_page(owner, PHONE)
    page.goto("/")
    page.get_by_role("link", name="Search").click()
    box = page.get_by_role("searchbox")
    expect(box).to_be_focused()
    box.press_sequentially(fleet.name.lower())
    expect(page.get_by_role("status")).to_contain_text("Fleets: 1.")
    expect(page.get_by_role("link", name=fleet.name, exact=True)).to_be_visible()

    box.fill("e4")
    page.get_by_role("link", name="E4 Activation").click()
    expect(page.locator("#E4")).to_be_in_viewport()
    page.go_back()
    expect(box).to_have_value("e4")
    expect(page.get_by_role("link", name="E4 Activation")).to_be_visible()

    page.get_by_role("link", name="Help").click()
    expect(page.get_by_role("heading", name="Find anything")).to_be_in_viewport()
