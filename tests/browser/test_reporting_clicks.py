"""A battle at the table takes four clicks, from the home page to its result sent."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import Clicks
from tests.browser.conftest import PHONE
from tests.fleet.campaigns.club import Club


@pytest.mark.journey
@pytest.mark.parametrize("format", ["league", "ladder"])
def test_a_result_is_sent_in_four_clicks(open_page, organiser, format):
    club = Club(organiser, format)
    me, rival = club.entries
    if format == "league":
        club.pair(1)
        path = (f"Play {rival}", "Report the result")
    else:
        path = (club.campaign.name, f"Report a battle against {rival}")
    page = open_page(me.user, PHONE)
    clicks = Clicks(page)
    page.goto("/")
    for name in path:
        page.get_by_role("link", name=name).click()
    page.get_by_role("radio", name=str(me)).check()
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_role("heading", name=f"{me} beat {rival}")).to_be_visible()
    assert club.campaign.results.get().winner == me
    assert clicks.count <= 4
