"""Table mode on a phone, with and without a network, and the print page that leads to it."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import Error, expect

from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.fleets.ships import move_ship
from tests.browser.conftest import PHONE
from tests.fleet.cards import proofs
from tests.fleet.cards.extremes import SOLID, fullest_fleet

# What a browser offers to a site on plain http, other than localhost.
PLAIN_HTTP = "delete Navigator.prototype.serviceWorker"
KEY = "k" * 22


def ship(page, place):
    return page.locator(".ship").nth(place)


def open_table(page, fleet, query=""):
    """Waits until the page has renewed its cached copy."""
    url = reverse("cards:table", args=[fleet.pk]) + query
    page.goto(url)
    page.wait_for_selector("form[data-checked-in]")
    return url


def play(page):
    ship(page, 0).get_by_label("Damage 1").check()
    ship(page, 0).get_by_label("One more kill").click(click_count=2)
    ship(page, 2).get_by_label("Destroyed").check()


def expect_played(page):
    expect(ship(page, 0).get_by_label("Damage 1")).to_be_checked()
    expect(page.get_by_role("status")).to_contain_text("2 kills · 1 of 4 lost")


@pytest.mark.journey
def test_ticks_survive_a_reload_and_lead_to_the_result_form(open_page, owner, fleet):
    page = open_page(owner, viewport=PHONE)
    open_table(page, fleet)
    play(page)
    page.reload()
    expect_played(page)
    page.get_by_role("link", name="Report a campaign result").click()
    report = reverse("campaigns:report_from_table", args=[fleet.pk])
    expect(page).to_have_url(re.compile(re.escape(f"{report}?lost=2&kills=2,0,0,0")))
    page.go_back()
    page.get_by_role("button", name="Clear for a new battle").click()
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("0 kills · 0 of 4 lost")
    expect(page.locator("input:checked")).to_have_count(0)


def test_it_reloads_with_no_network(open_page, owner, fleet):
    page = open_page(owner, viewport=PHONE)
    open_table(page, fleet)
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.context.set_offline(True)
    play(page)
    page.reload()
    expect_played(page)
    expect(page.get_by_text("No connection")).to_be_visible()


def test_on_plain_http_it_warns_before_an_offline_reload_and_still_reopens(open_page, owner, fleet):
    page = open_page(owner, viewport=PHONE)
    page.add_init_script(PLAIN_HTTP)
    url = open_table(page, fleet)
    page.context.set_offline(True)
    play(page)
    with page.expect_event("requestfailed"):
        page.evaluate("dispatchEvent(new Event('online'))")
    with page.expect_event("dialog"), pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
        page.reload()
    page = page.context.new_page()
    page.add_init_script(PLAIN_HTTP)
    page.goto(url)
    expect_played(page)
    expect(page.locator(".tally")).to_have_css("position", "sticky")
    expect(page.get_by_text("No connection")).to_be_visible()


def test_a_wifi_sign_in_page_counts_as_no_connection(open_page, owner, fleet):
    page = open_page(owner, viewport=PHONE)
    page.add_init_script(PLAIN_HTTP)
    url = open_table(page, fleet)
    page.route(f"**{url}", lambda route: route.fulfill(body="Sign in to the hall's wifi"))
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.locator(".ship")).to_have_count(4)


@pytest.mark.parametrize("script", ["", PLAIN_HTTP], ids=["secure", "plain"])
def test_a_cached_page_catches_up_with_edits_and_with_a_revoked_link(
    open_page, owner, fleet, script
):
    Fleet.objects.filter(pk=fleet.pk).update(visibility="unlisted", share_key=KEY)
    page = open_page(viewport=PHONE)
    page.add_init_script(script)
    url = open_table(page, fleet, f"?key={KEY}")
    play(page)
    expect(page.get_by_text("Report a campaign result")).to_have_count(0)
    move_ship(user=owner, fleet=fleet, ship_id=fleet.ships.first().pk, places=1)
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    expect(ship(page, 1).get_by_label("Damage 1")).to_be_checked()
    page.goto("about:blank")
    Fleet.objects.filter(pk=fleet.pk).update(visibility="private")
    page.goto(url, wait_until="commit")
    expect(page.locator(".masthead")).to_be_visible()
    expect(page.locator(".ship")).to_have_count(0)


def test_the_fullest_ship_has_every_box_and_fits_a_phone(open_page, owner, rules):
    content = fullest_fleet(rules, SOLID)
    fleet, page = import_fleet(user=owner, content=content), open_page(owner, viewport=PHONE)
    open_table(page, fleet)
    page.get_by_text("Weapons and traits").click()
    tracks = rules.sheet(content.ships[0], content.faction).tracks
    expect(page.locator(".box")).to_have_count(sum(len(track.boxes) for track in tracks))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_print_options_change_the_proofs_and_the_download(open_page, owner, fleet):
    page = open_page(owner)
    page.goto(reverse("cards:fleet", args=[fleet.pk]))
    page.get_by_label("Card size").select_option("tarot")
    expect(page.locator("#proofs img").first).to_have_attribute("src", re.compile("size=tarot"))
    page.get_by_label("Paper").select_option("letter")
    page.get_by_label("Cards only").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the PDF").click()
    assert download.value.suggested_filename == f"{fleet.name} cards.pdf"
    assert len(proofs.cards_in(download.value.path().read_bytes(), "tarot")) == 4
