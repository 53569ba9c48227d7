"""A whole faction, made on its one page."""

import pytest
from playwright.sync_api import expect

from battles.engine.registry import GAMES
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.editions import import_army
from fleet.collection.army_lists.models import Edition
from fleet.collection.factions.emblems import emblem_bytes
from fleet.collection.factions.models import Faction
from tests.browser.clicks import Clicks
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.network import FaultsButFailedRequests
from tests.browser.test_journey import follow, press
from tests.fleet.cards.proofs import pages, squeezed
from tests.fleet.collection.army_lists.lists import LANCERS
from tests.forms import picture_file


@pytest.fixture
def faults():
    return FaultsButFailedRequests()


def open_part(page, name):
    if name in ("Armoury", "Named pilots", "Compare", "Balance"):
        open_part(page, "Ships")
    tab = page.get_by_role("navigation", name="Parts of the faction").get_by_text(name, exact=True)
    tab.click()
    expect(tab).to_have_attribute("aria-current", "page")


def add(page, noun, name):
    page.locator("#new-name").fill(name)
    press(page, f"Add the {noun}")
    expect(page.locator("#open-chip")).to_contain_text(name)


def give_it_a_look(page):
    picture = {"name": "emblem.png", "mimeType": "image/png", "buffer": picture_file().read()}
    page.get_by_label("Or upload your own").set_input_files(picture)
    expect(page.get_by_label("Your own", exact=True)).to_be_checked()
    page.get_by_label("Name", exact=True).fill("Paper Kites")
    expect(page.get_by_role("heading", level=1)).to_have_text("Paper Kites")
    open_part(page, "Lore")
    page.get_by_label("Who they are").fill("# Folded\nThey are *never* torn.")


def build_its_ships(page):
    open_part(page, "Ships")
    for place, name in enumerate(("Crane", "Heron", "Stork")):
        if place:
            follow(page, "+ New ship")
        page.locator("[name=role]").nth(place).check()
        add(page, "ship", name)
    page.get_by_role("spinbutton", name="Durability").fill("6")
    page.get_by_label("At most").fill("2")
    expect(page.locator("#verdict")).to_contain_text("At most 2")
    follow(page, "Invent a trait or an ability for it")
    page.locator("#new-trait").get_by_label("Name", exact=True).fill("Patch Drone")
    page.get_by_label("Trigger").select_option("round_end")
    page.locator("[name=do_round_end]").select_option("repair")
    page.get_by_label("Uses in a battle").select_option("2")
    expect(page.locator("#reading")).to_contain_text("Twice a battle")
    press(page, "Add the trait")
    expect(page.get_by_role("checkbox", name="Patch Drone").first).to_be_checked()
    expect(page.locator("#card img").first).to_be_visible()


@pytest.mark.journey
def test_a_newcomer_prints_cards_of_their_own_faction_in_ten_clicks(open_page, owner):
    page = open_page(owner, DESKTOP)
    clicks = Clicks(page)
    page.goto("/")
    follow(page, "Found a faction")
    follow(page, "New faction for Eagles")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("Paper Kites")
    press(page, "Found it")
    page.get_by_label("Anchor", exact=True).check()
    follow(page, "Add a ship")
    add(page, "ship", "Crane")
    with page.expect_download() as download:
        follow(page, "Print cards")

    [sheet] = pages(download.value.path().read_bytes())
    text = squeezed(sheet.get_textpage().get_text_range()).lower()
    assert ("crane" in text, "paperkites" in text) == (True, True)
    assert Faction.objects.get(owner=owner).emblem == "anchor"
    assert 0 < clicks.count <= 10


def test_a_faction_is_made_published_and_printed_on_one_page(open_page, owner):
    page = open_page(owner, PHONE)
    page.goto("/factions/new/eagles/")
    page.get_by_label("Name", exact=True).fill("Kites")
    press(page, "Found it")
    page.wait_for_url("**/look/")
    page.evaluate("window.neverLeft = true")
    give_it_a_look(page)
    build_its_ships(page)
    open_part(page, "Named pilots")
    add(page, "named pilot", "Origami")
    open_part(page, "Publish")
    page.get_by_label("A note for its followers").fill("The first fold.")
    press(page, "Publish edition 1")
    with page.expect_download() as download:
        follow(page, "Print the book")
    assert page.evaluate("window.neverLeft && document.body.scrollWidth <= innerWidth")

    book = pages(download.value.path().read_bytes())
    text = squeezed(" ".join(leaf.get_textpage().get_text_range() for leaf in book))
    for words in ("Paper Kites", "never", "Crane", "Heron", "Stork", "Patch Drone", "Origami"):
        assert squeezed(words).lower() in text.lower()
    edition = Edition.objects.get(faction__owner=owner)
    stork = edition.army.listing("Stork")
    ability = GAMES["eagles"].traits[stork.design.traits[-1]].own.ability
    assert (stork.most, stork.design.stats["durability"], ability.uses) == (2, 6, 2)
    assert (edition.note, bool(emblem_bytes(edition.flag.emblem))) == ("The first fold.", True)


def test_no_edit_is_lost_to_a_slow_network_a_lost_one_or_another_tab(open_page, owner):
    pk = import_army(user=owner, army=LANCERS).pk
    page, other, held = open_page(owner), open_page(owner), []
    for tab in (page, other):
        tab.goto(f"/factions/{pk}/lore/")
    lore, status = page.get_by_label("Who they are"), page.locator(".status")

    page.route("**/save/**", lambda route: route.abort())
    lore.fill("Torn.")
    expect(status).to_contain_text("Not saved")
    expect(lore).to_have_value("Torn.")
    page.unroute("**/save/**")
    press(page, "Try again")
    expect(status).to_contain_text("✓ Saved")

    other.get_by_label("Who they are").fill("Mended.")
    press(other, "Keep mine")
    expect(other.locator(".status")).to_contain_text("✓ Saved")
    lore.fill("Torn again.")
    press(page, "Show the other")
    expect(lore).to_have_value("Mended.")

    page.route("**/save/**", lambda route: held.append(route), times=1)
    with page.expect_request("**/save/**"):
        lore.fill("Mended well.")
    page.get_by_label("Recruits").fill("Kite {1-9}")
    follow(page, "Look")
    held[0].continue_()
    expect(page.get_by_label("Main colour")).to_be_visible()
    page.go_back()
    expect(lore).to_have_value("Mended well.")
    assert read_draft(Faction.objects.get(pk=pk)).army.faction.pilot_names == ("Kite {1-9}",)
