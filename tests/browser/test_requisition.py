"""Spending requisition on a phone."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.fleet.campaigns.club import Club
from tests.fleet.campaigns.requisition.buying import earn


def test_a_double_tap_buys_one_ship_which_is_improved_and_the_improvement_taken_back(
    open_page, organiser
):
    club = Club(organiser)
    entry, _ = club.entries[0], earn(club)
    page = open_page(entry.user, PHONE)
    page.goto(entry.get_absolute_url())
    page.get_by_role("link", name="Spend requisition").click()
    page.get_by_role("button", name="Buy a new").first.dblclick()
    ships = page.get_by_role("link", name="Choose")
    expect(ships).to_have_count(5)
    assert entry.purchases.count() == 1
    balance = page.locator("#balance").inner_text()
    ships.last.click()
    page.get_by_text("Fit a trait").click()
    page.get_by_role("button", name=": Fit").first.press("Enter")
    expect(page.locator("form.notice")).to_contain_text("Fit")
    page.get_by_role("button", name="Take it back").click()
    expect(page.locator("#balance")).to_have_text(balance)
    page.get_by_role("button", name="Let me choose").click()
    expect(page.get_by_role("button", name="Replace them automatically")).to_be_visible()
