import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from fleet.collection.designs.models import Design
from tests.browser.conftest import PHONE

NEW = reverse("designs:new", args=["eagles"])


def test_the_designer_fits_a_laptop_and_traits_are_added_by_keyboard(open_page, owner):
    page = open_page(owner, viewport={"width": 1280, "height": 800})
    page.goto(NEW)
    page.get_by_role("link", name="Bomber").click()
    expect(page.get_by_label("Weapon name")).to_have_count(2)
    for part in ("#preview img", "#weapons + button", "[name=picture]", ".save-bar"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.get_by_label("Name", exact=True).fill("Moorhen")
    price = int(page.locator("#running").inner_text().split()[0])
    page.get_by_label("Search the ship traits").fill("survive less")
    expect(page.locator(".trait-search.open label:visible")).to_have_count(1)
    cost = int(page.locator("#cost-traits-armoured").inner_text().split()[0])
    page.keyboard.press("Enter")
    expect(page.locator("#running")).to_have_text(f"{price + cost} points")
    page.get_by_role("button", name="Save design").click()
    expect(page.get_by_role("heading", name="Moorhen")).to_be_visible()
    assert "armoured" in Design.objects.get(owner=owner).traits


def test_on_a_phone_the_price_shows_and_the_card_is_one_tap_away(open_page, owner):
    page = open_page(owner, viewport=PHONE)
    page.goto(NEW)
    page.get_by_label("Search the weapon traits").click()
    page.get_by_role("checkbox", name="Accurate", exact=False).first.check()
    expect(page.locator("#running")).to_be_in_viewport()
    page.get_by_role("button", name="Card", exact=True).click()
    expect(page.locator("#preview img")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#preview img")).to_have_attribute("alt", re.compile("Accurate"))


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 800}])
def test_opening_the_bill_brings_all_of_it_into_sight(open_page, owner, viewport):
    page = open_page(owner, viewport=viewport)
    page.goto(NEW)
    if viewport is PHONE:
        page.get_by_role("button", name="Card", exact=True).click()
    page.get_by_text("The bill", exact=True).click()
    expect(page.locator("#bill")).to_be_in_viewport(ratio=0.99)
    bill, bar = (page.locator(part).bounding_box() for part in ("#bill", ".save-bar"))
    assert bill["y"] + bill["height"] <= bar["y"] + 1
