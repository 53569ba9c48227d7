"""A faction's check and a fleet's measurement in a real browser."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from fleet.collection.army_lists.editions import import_army
from fleet.hosting import heartbeat
from tests.browser.conftest import PHONE
from tests.browser.test_lab import fits
from tests.fleet.play.lab.conftest import small_studies  # noqa: F401
from tests.fleet.play.lab.test_checks import FIRST, TWO_SHIPS, worth_half_as_much_again  # noqa: F401
from tests.tasks import run_tasks

pytestmark = pytest.mark.usefixtures("worth_half_as_much_again")


def test_an_author_checks_a_faction_and_takes_the_advice(open_page, owner):
    heartbeat.beat()
    faction = import_army(user=owner, army=TWO_SHIPS)
    page = open_page(owner, viewport=PHONE)
    page.goto(faction.get_absolute_url())
    page.get_by_role("link", name="Ships", exact=True).click()
    page.get_by_role("link", name="Balance", exact=True).click()
    page.get_by_role("button", name="Check it").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    run_tasks()
    expect(page.get_by_text("A campaign with surcharges would add")).to_be_visible()
    page.get_by_role("button", name="Adjust its price by +50%").first.dblclick()
    expect(page.get_by_text("Adjusted by +50% in your draft")).to_have_count(1)
    expect(page.get_by_text("Adjusted by +50% in your draft")).to_be_focused()
    assert fits(page)
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_label(f"Adjust price, % of {FIRST}")).to_have_value("50")


def test_a_fleet_is_measured_in_one_click(open_page, owner, fleet):
    page = open_page(owner, viewport=PHONE)
    page.goto(fleet.get_absolute_url())
    page.get_by_text("More", exact=True).click()
    page.get_by_role("button", name="Measure its price").click()
    page.wait_for_url("**/studies/**")
    run_tasks()
    expect(page.get_by_text("It plays like")).to_be_visible()
    assert fits(page)
    page.goto(fleet.get_absolute_url())
    expect(page.get_by_text("battles between computer commanders")).to_be_visible()
    bar, verdict = (page.locator(part).bounding_box() for part in ("#total progress", "#measured"))
    assert verdict["y"] - (bar["y"] + bar["height"]) >= 4


def test_the_designer_offers_the_check_where_the_formula_is_unsure(open_page, owner, fleet):
    design = fleet.ships.first().design
    design.weapons = []
    design.save()
    page = open_page(owner)
    page.goto(reverse("designs:edit", args=[design.pk]))
    expect(page.get_by_text("it is unarmed")).to_be_visible()
    page.get_by_role("button", name="Check balance").click()
    expect(page.get_by_text("The lab · Balance check")).to_be_visible()
