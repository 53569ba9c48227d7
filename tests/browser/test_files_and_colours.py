"""What a page says about a chosen file, and how it looks in an old browser."""

import re

from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from fleet.collection.pictures.uploads import MAX_BYTES
from tests.browser.conftest import PHONE


def test_a_picture_that_is_too_large_or_lost_on_going_back_is_named(open_page, owner, tmp_path):
    with (huge := tmp_path / "huge.png").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    page = open_page(owner, viewport=PHONE)
    page.goto(reverse("designs:new", args=["eagles"]))
    field, note = page.locator("[name=picture]"), page.locator("[data-file-note]")
    field.set_input_files(huge)
    expect(note).to_have_text("This file is too large; the limit is 25 MB.")
    assert not field.evaluate("field => field.validity.valid")

    field.set_input_files({"name": "ship.png", "mimeType": "image/png", "buffer": b"pixels"})
    expect(note).to_have_count(0)
    assert field.evaluate("field => field.validity.valid")
    page.goto(reverse("pilots:list"))
    page.go_back()
    expect(note).to_contain_text("Choose “ship.png” again")
    expect(note).to_be_visible()


def test_a_sheet_that_is_too_large_is_refused_before_it_is_sent(open_page, owner):
    page = open_page(owner)
    page.goto(reverse("exchange:import_fleet"))
    sheet = {"name": "fleet.csv", "mimeType": "text/csv", "buffer": bytes(1_100_000)}
    page.set_input_files("[name=file]", sheet)
    expect(page.locator("[data-file-note]")).to_contain_text("the limit is 1 MB")


def test_fields_show_in_a_browser_that_lacks_light_dark(open_page):
    theme = (settings.ASSETS / "static/site/theme.css").read_text()
    page = open_page(viewport=PHONE)
    page.route(
        "**/theme.css",
        lambda route: route.fulfill(
            body=theme.replace("light-dark(", "unknown("), content_type="text/css"
        ),
    )
    page.goto(reverse("account_login"))
    expect(page.get_by_label("Username")).to_have_css("border-top-style", "solid")


def test_every_colour_with_two_values_has_both_for_old_browsers():
    sheets = {path.name: path.read_text() for path in (settings.ASSETS / "static").rglob("*.css")}
    theme = sheets.pop("theme.css")
    assert [name for name, text in sheets.items() if "light-dark(" in text] == []
    colours = re.findall(r"(--[\w-]+): light-dark\((#\w+), (#\w+)\)", theme)
    plain = set(re.findall(r"(--[\w-]+): (#\w+);", theme))
    assert colours
    assert {(name, value) for name, *values in colours for value in values} <= plain
