"""From signing up to reading a report, as a new player would."""

import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from battles.engine.core.story import why_it_ended
from battles.models import Battle
from fleet.collection.designs.models import Design
from tests.browser.conftest import PHONE
from tests.conftest import PASSWORD


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def sign_up(page):
    page.goto("/")
    follow(page, "Sign up")
    page.fill("[name=username]", "newcomer")
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.press("[name=password2]", "Enter")
    expect(page.get_by_role("heading", name="newcomer")).to_be_visible()


def found_a_faction(page, rules):
    follow(page, "Build")
    follow(page, "Factions")
    follow(page, f"New faction for {rules.name}")
    page.get_by_label("Name", exact=True).fill("Tin Lantern")
    press(page, "Found it")
    page.get_by_label("Anchor", exact=True).check()
    follow(page, "Rules")
    trait = next(trait for trait in rules.faction_traits if trait.budget > 0)
    page.check(f"[name=strengths][value={trait.key}]")
    expect(page.locator("aside")).to_contain_text(trait.style)
    expect(page.get_by_role("heading", name="Tin Lantern")).to_be_visible()


def design_a_ship(page, rules):
    follow(page, "Designs")
    follow(page, f"New design for {rules.name}")
    card, total = page.locator("#preview img").first, page.locator("#running")
    page.get_by_label("Name", exact=True).fill("Moorhen")
    expect(card).to_have_attribute("alt", re.compile("Moorhen"))
    one_gun = total.inner_text()
    press(page, "Add a weapon")
    expect(total).not_to_have_text(one_gun)
    page.get_by_role("button", name="Remove this weapon").last.click()
    expect(total).to_have_text(one_gun)
    picture, drawn = BytesIO(), card.get_attribute("src")
    Image.new("RGB", (640, 400), "teal").save(picture, "PNG")
    upload = {"name": "moorhen.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.set_input_files("[name=picture]", upload)
    expect(card).not_to_have_attribute("src", drawn)
    press(page, "Save design")
    expect(page.get_by_role("heading", name="Moorhen")).to_be_visible()
    assert Design.objects.get(name="Moorhen").picture


def recruit(page, rules):
    follow(page, "Roster")
    follow(page, f"Recruit for {rules.name}")
    press(page, "Suggest a name")
    expect(page.get_by_label("Callsign")).not_to_have_value("")
    page.get_by_label("Callsign").fill("Zoë <b>")
    press(page, "Save")
    expect(page.get_by_role("heading", name="Zoë <b>")).to_be_visible()


def build_a_fleet(page, rules):
    follow(page, "Fleets")
    follow(page, f"New fleet for {rules.name}")
    page.get_by_label("Name", exact=True).fill("First Light")
    page.get_by_label("Colours and traits of").select_option(label="Tin Lantern")
    press(page, "Create fleet")
    page.wait_for_selector("#builder")
    page.evaluate("window.neverReloaded = true")
    ships = page.locator(".ship")
    page.get_by_role("button", name="Add Moorhen").click()
    press(page, "Copy ship 1")
    expect(ships).to_have_count(2)
    page.get_by_role("button", name=f"Add {rules.stock.designs[0].name}").first.click()
    press(page, "Move ship 3 up")
    expect(ships.nth(1)).to_contain_text(rules.stock.designs[0].name)
    press(page, "Remove ship 3")
    expect(ships).to_have_count(2)
    seat = ships.first.get_by_role("combobox").first
    seat.select_option(label="No one")
    expect(page.locator("#total")).to_contain_text("Draft")
    expect(page.locator("#ships .notice")).to_contain_text("Ship 1 (Moorhen): It has no")
    seat.select_option(seat.locator("option", has_text="Zoë <b>").get_attribute("value"))
    expect(page.locator("#total")).to_contain_text("Legal")
    assert page.evaluate("window.neverReloaded")


@pytest.mark.journey
def test_a_new_player_builds_a_fleet_fights_it_and_reads_the_report(open_page, rules):
    page = open_page()
    sign_up(page)
    found_a_faction(page, rules)
    design_a_ship(page, rules)
    recruit(page, rules)
    build_a_fleet(page, rules)

    page.locator("main a[href*='/matches/new/']").first.click()
    page.get_by_label("Flown by").select_option("computer")
    page.get_by_label("Seed").fill("7")
    press(page, "Start the battle")
    expect(page.get_by_role("heading", level=1)).to_contain_text("First Light against")
    report = Battle.objects.get().report
    assert (report.seed, report.ships[0].pilot) == (7, "Zoë <b>")
    why = why_it_ended(report, report.outcome.winner, report.outcome.reason)
    expect(page.locator(".verdict")).to_contain_text(why)
    expect(page.locator("#status")).to_contain_text("Zoë <b>")

    rule = page.locator(".story .rule:visible").first
    rule_id = rule.inner_text()
    rule.click()
    expect(page.locator(":target")).to_contain_text(rule_id)

    follow(page, "Build")
    follow(page, "Roster")
    follow(page, "Zoë <b>")
    expect(page.get_by_role("link", name="First Light against")).to_be_visible()


def test_a_visitor_watches_steps_scrubs_and_links_to_a_moment(open_page, rules):
    page = open_page(viewport=PHONE)
    page.goto("/")
    follow(page, f"Watch {rules.name}")
    expect(page.locator("#round")).to_have_text("Round 1")
    press(page, "Pause")

    scrub, caption = page.locator("#scrub"), page.locator("#caption")
    scrub.fill("30")
    press(page, "Step forward")
    told = page.locator(".story a[href='#t=31']").text_content()
    expect(caption).to_contain_text(told)
    assert page.locator("#board .trail").count() > 0

    other = open_page()
    other.goto(page.input_value("#moment"))
    expect(other.locator("#caption")).to_contain_text(told)

    scrub.fill(scrub.get_attribute("max"))
    expect(caption).to_contain_text(re.compile("wins|A draw"))
