"""One player writes a faction. Another builds from it, fights, prints and takes a new edition."""

from playwright.sync_api import expect

from battles.models import Battle
from fleet.collection.fleets.models import Fleet
from tests.browser.conftest import PHONE
from tests.browser.test_journey import follow, press
from tests.browser.test_workshop import add, open_part
from tests.conftest import PASSWORD
from tests.fleet.cards.proofs import pages, squeezed


def compose_a_trait(page):
    page.goto("/traits/new/eagles/")
    page.get_by_label("Name", exact=True).fill("Mirror Hull")
    page.select_option("[name=defence]", "1")
    press(page, "Save trait")
    expect(page.get_by_role("link", name="Mirror Hull").first).to_be_visible()


def found_the_faction(page):
    page.goto("/factions/new/eagles/")
    page.get_by_label("Name", exact=True).fill("Paper Lancers")
    press(page, "Found it")


def write_the_list(page):
    open_part(page, "Armoury")
    add(page, "weapon", "Paper lance")
    page.get_by_label("Power", exact=True).fill("3")
    open_part(page, "Ships")
    page.get_by_label("Or take a finished design").select_option(label="Merlin")
    press(page, "Add the design")
    terms = page.locator("#editor-terms")
    terms.get_by_label("At most").fill("2")
    terms.get_by_text("Options that a fleet may give it").click()
    terms.get_by_label("Paper lance").check()
    terms.get_by_label("Mirror Hull").check()
    open_part(page, "Named pilots")
    add(page, "named pilot", "Origami")
    open_part(page, "Publish")
    press(page, "Publish edition 1")
    expect(page.get_by_text("Edition 1 is published")).to_be_visible()
    page.get_by_label("Who can see this faction").select_option("public")
    press(page, "Apply")
    expect(page.get_by_label("Link", exact=True)).to_be_visible()
    open_part(page, "Book")


def build_from_it(page, book):
    page.goto(book)
    follow(page, "Build a fleet")
    press(page, "Create fleet")
    press(page, "Card of Merlin")
    expect(page.locator("#offer-card img")).to_be_visible()
    press(page, "Add it")
    expect(page.locator("#offer")).to_contain_text("1 left")
    page.get_by_role("button", name="Add Origami").dblclick()
    expect(page.locator("#offer")).to_contain_text("none left")
    row = page.locator(".ship").first
    row.get_by_text("Loadout").click()
    row.get_by_label("Paper lance").check()
    expect(row.locator(".fittings")).to_contain_text("Paper lance")
    row.get_by_label("Mirror Hull").check()
    expect(row.locator(".fittings")).to_contain_text("Mirror Hull")
    expect(row.get_by_label("Paper lance")).to_be_checked()
    expect(page.locator("#total")).to_contain_text("Legal")


def publish_a_tougher_ship(page):
    open_part(page, "Compare")
    page.get_by_label("Durability of Merlin").fill("5")
    open_part(page, "Publish")
    press(page, "Publish edition 2")
    expect(page.get_by_text("Edition 2 is published")).to_be_visible()


def test_a_list_is_written_built_from_fought_printed_and_revised(open_page, owner, fellow):
    author, player = open_page(owner), open_page(fellow, PHONE)
    compose_a_trait(author)
    found_the_faction(author)
    write_the_list(author)
    build_from_it(player, author.url)
    builder, fleet = player.url, Fleet.objects.whole().get(owner=fellow)
    points = fleet.appraisal.points

    follow(player, "Play a battle")
    player.get_by_label("Flown by").select_option("computer")
    press(player, "Start the battle")
    player.wait_for_url("**/battles/**")
    expect(player.locator("main")).to_contain_text("Origami")
    assert b"Mirror Hull" in Battle.objects.get().report_json
    player.goto(author.url)
    with player.expect_download() as download:
        follow(player, "Print the book")
    book = pages(download.value.path().read_bytes())
    assert "MirrorHull:" in squeezed(book[1].get_textpage().get_text_range())

    publish_a_tougher_ship(author)
    player.goto(builder)
    expect(player.locator("#total")).to_contain_text(f"{points} of")
    follow(player, "See what would change")
    expect(player.locator("main")).to_contain_text("durability 4 becomes 5")
    promised = int(player.locator("tfoot td").last.inner_text())
    press(player, "Move to edition 2")
    expect(player.locator("#total")).to_contain_text(f"{promised} of")
    assert promised > points


def test_a_visitor_builds_a_fleet_and_keeps_it_by_signing_up(open_page):
    page = open_page()
    page.goto("/")
    follow(page, "Build a fleet")
    follow(page, "Cylon")
    press(page, "Create fleet")
    page.get_by_role("button", name="Add Raider").click()
    expect(page.locator("#total")).to_contain_text("Legal")
    follow(page, "Sign up to keep it")
    page.fill("[name=username]", "newcomer")
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.press("[name=password2]", "Enter")
    expect(page.get_by_role("link", name="Play a battle")).to_be_visible()
    expect(page.locator(".ship")).to_have_count(1)
