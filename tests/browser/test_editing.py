"""The page and the database agree, whatever the network, the finger or the Back button does."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.engine.core.fleet import MAX_SHIPS
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.pilots.models import Pilot
from tests.benchmarks.routes import larger
from tests.browser.conftest import PHONE
from tests.browser.network import FaultsButFailedRequests, SlowNetwork, saved
from tests.conftest import PASSWORD
from tests.fleet.cards.proofs import letters, pages


@pytest.fixture
def faults():
    return FaultsButFailedRequests()


def pilots(fleet):
    ships = Fleet.objects.whole().get(pk=fleet.pk).ships.all()
    return [ship.crew["pilot"].pk if ship.crew else "" for ship in ships]


def test_edits_wait_their_turn_and_a_link_waits_for_them(open_page, owner, fleet):
    page = open_page(owner)
    page.goto(fleet.get_absolute_url())
    network, seats = SlowNetwork(page), page.locator(".crew select")
    seats.nth(0).select_option("")
    seats.nth(1).select_option("")
    page.get_by_label("Copy ship 4").click(click_count=3)
    network.release()
    expect(seats.nth(1)).to_have_value("")
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Settings").click()
    network.release_all()
    page.wait_for_url("**/edit/")
    assert [bool(pilot) for pilot in pilots(fleet)] == [False] * 2 + [True] * 5


def test_refits_wait_their_turn_and_undo_nothing_that_was_done_elsewhere(open_page, owner, fleet):
    page, ship = open_page(owner), fleet.ships.first()
    page.goto(fleet.get_absolute_url())
    page.locator(".refit summary").first.click()
    jammer, network = page.locator(".refit [value=jammer]"), SlowNetwork(page)
    expect(jammer).to_be_visible()
    Pilot.objects.filter(pk=ship.crew["pilot"].pk).update(skill="rookie")
    page.locator(".refit [name=weapons]").first.uncheck()
    jammer.check()
    network.release_all()
    expect(jammer).to_be_checked()
    flown = Fleet.objects.get(pk=fleet.pk).snapshot().ships[0]
    assert flown.crew["pilot"].skill == "rookie"
    assert (flown.design.weapons, "jammer" in flown.design.traits) == ((), True)


def test_a_double_click_removes_one_ship_and_that_can_be_undone(open_page, owner, fleet):
    page, before = open_page(owner, viewport=PHONE), pilots(fleet)
    page.goto(fleet.get_absolute_url())
    page.get_by_label("Remove ship 1").click()
    expect(page.locator(".ship")).to_have_count(3)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    saved(page)
    assert pilots(fleet) == before[1:]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".ship")).to_have_count(4)
    assert pilots(fleet) == before


def test_a_seat_saves_the_choice_and_not_each_key_and_returns_when_offline(open_page, owner, fleet):
    page, before = open_page(owner), pilots(fleet)
    page.goto(fleet.get_absolute_url())
    seat = page.locator(".crew select").first
    seat.focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    saved(page)
    assert pilots(fleet) == [before[2], before[1], before[0], before[3]]
    assert Fleet.objects.get(pk=fleet.pk).revision == 1
    page.locator(".cost summary").first.click()
    expect(page.locator(".cost .bill")).to_be_visible()
    page.context.set_offline(True)
    seat.select_option("")
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    expect(seat).to_have_value(before[2])


def test_an_ended_session_leads_to_signing_in_and_back_to_the_fleet(open_page, owner, fleet):
    page = open_page(owner)
    page.goto(fleet.get_absolute_url())
    page.context.clear_cookies(name="sessionid")
    page.get_by_label("Copy ship 1").click()
    page.get_by_label("Username").fill(owner.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(f"**{fleet.get_absolute_url()}")
    expect(page.locator(".ship")).to_have_count(4)


def test_sharing_changes_only_when_asked_and_the_page_follows(open_page, owner, fleet):
    def stored():
        saved(page)
        return Fleet.objects.values_list("visibility", "share_key").get(pk=fleet.pk)

    page, questions = open_page(owner, viewport=PHONE), []
    page.on("dialog", lambda dialog: questions.append(dialog.message))
    page.goto(fleet.get_absolute_url())
    choice, apply = page.get_by_label("Who can see"), page.get_by_role("button", name="Apply")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
        choice.press(key)
    assert stored() == ("private", "")
    apply.click()
    expect(page.locator("#byline")).to_have_text("Shared")
    shared = stored()
    page.get_by_label("Link", exact=True).press("Enter")
    assert (stored(), questions) == (shared, [])
    page.get_by_role("button", name="Revoke it").click()
    assert stored() != shared
    assert ["QR codes" in question for question in questions] == [True]
    page.context.set_offline(True)
    choice.select_option("private")
    apply.click()
    expect(page.locator("#toast")).to_contain_text("may not be saved")
    expect(choice).to_have_value("unlisted")


def test_back_shows_what_is_true_and_keeps_what_was_typed(open_page, owner, fleet):
    Fleet.objects.filter(pk=fleet.pk).update(points_limit=fleet.appraisal.points)
    page, design = open_page(owner), fleet.ships.first().design
    page.goto(fleet.get_absolute_url())
    page.goto(reverse("designs:edit", args=[design.pk]))
    price = page.locator("#running").inner_text()
    page.get_by_role("button", name="Add a weapon").click()
    expect(page.locator("#running")).not_to_have_text(price)
    price = page.locator("#running").inner_text()
    page.get_by_label("Weapon name").last.fill("Tail gun")
    page.get_by_role("link", name="Roster").click()
    page.wait_for_url(f"**{reverse('pilots:list')}")
    page.go_back()
    expect(page.get_by_label("Weapon name").last).to_have_value("Tail gun")
    expect(page.locator("#running")).to_have_text(price)
    page.get_by_role("button", name="Save design").click()
    page.wait_for_url(f"**{design.get_absolute_url()}")
    page.go_back()
    expect(page.locator(".weapon")).to_have_count(2)
    page.go_back()
    expect(page.locator(".ship").first).to_contain_text("Tail gun")
    expect(page.locator("#total")).to_contain_text("Draft")


def test_a_double_tap_and_then_back_lead_to_the_one_pilot_that_was_made(open_page, owner):
    page = open_page(owner, viewport=PHONE)
    page.goto(form := reverse("pilots:new", args=["eagles"]))
    page.get_by_label("Callsign").fill("Kite")
    save = page.locator("main form button.primary").first
    for press in (save.dblclick, save.click):
        press()
        page.wait_for_url(lambda url: form not in url)
        page.go_back()
        expect(page.get_by_label("Callsign")).to_have_value("Kite")
    assert Pilot.objects.filter(owner=owner).count() == 1


def test_back_to_a_form_with_nothing_typed_acts_once_until_another_is_sent(open_page, owner, fleet):
    page, fleets = open_page(owner), Fleet.objects.filter(owner=owner)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(here := fleet.get_absolute_url())

    def send(action):
        page.locator(".fold").evaluate("menu => menu.open = true")
        with page.expect_navigation():
            page.locator(f"main form[action*='{action}']:not([hx-post]) button").first.click()

    send("/copy")
    page.go_back()
    send("/copy")
    expect(page.get_by_text("counted once")).to_be_visible()
    assert fleets.count() == 2
    send("/delete")
    page.go_back()
    page.go_back()
    assert page.url.endswith(here)
    send("/copy")
    assert fleets.count() == 2


def test_a_hidden_field_stops_no_form_and_an_error_is_in_view(open_page, owner):
    page = open_page(owner, viewport=PHONE)
    page.goto(reverse("pilots:new", args=["galactica"]))
    page.get_by_label("Callsign").fill("Kite")
    page.get_by_label("Crew type").select_option("gurps")
    page.get_by_label("GURPS Piloting").fill("25")
    page.get_by_label("Crew type").select_option("human")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Kite has joined the roster.")).to_be_visible()
    page.goto(reverse("designs:new", args=["eagles"]))
    page.get_by_label("Name", exact=True).fill("Smudge")
    damaged = {"name": "ship.png", "mimeType": "image/png", "buffer": b"no picture"}
    page.locator("[name=picture]").set_input_files(damaged)
    page.get_by_role("button", name="Save design").click()
    expect(page.get_by_text("“ship.png” was left out")).to_be_in_viewport()


def test_a_full_fleet_unfolds_its_offers_and_a_draft_offers_no_battle(open_page, owner, fleet):
    page = open_page(owner, viewport=PHONE)
    page.goto(fleet.get_absolute_url())
    play = page.get_by_role("link", name="Play a battle")
    expect(play).to_be_visible()
    expect(page.locator(".offer")).to_have_count(0)
    page.get_by_role("link", name="Add a ship").click()
    page.get_by_role("button", name="Add Merlin").click()
    expect(page.locator(".ship")).to_have_count(5)
    expect(play).to_be_hidden()


def test_a_long_roster_is_searched_from_a_seat(open_page, owner, fleet):
    cadets = Pilot.objects.bulk_create(
        Pilot(owner=owner, game="eagles", name=f"Cadet {n}", skill="ace") for n in range(60)
    )
    page = open_page(owner, viewport=PHONE)
    page.goto(fleet.get_absolute_url())
    page.locator(".crew select").first.select_option(label="Search the roster…")
    page.get_by_role("searchbox").fill("Cadet 7")
    page.get_by_role("button", name="Search").click()
    page.get_by_label("Seat Cadet 7").click()
    expect(page.locator(".crew select").first).to_have_value(cadets[7].pk)


def test_rows_that_an_edit_leaves_alone_are_not_sent_and_stay_right(open_page, owner, fleet):
    page, freed = open_page(owner), pilots(fleet)[0]
    page.goto(fleet.get_absolute_url())
    with page.expect_response(lambda reply: reply.request.method == "POST") as sent:
        page.get_by_label("Remove ship 1").click()
    assert sent.value.text().count("hx-preserve") == 3
    expect(page.get_by_label("Remove ship 4")).to_have_count(0)
    page.locator(".crew select").nth(2).select_option(freed)
    page.get_by_label("Move ship 3 up").click()
    expect(page.locator(".crew select").nth(1)).to_have_value(freed)
    assert pilots(fleet)[1] == freed


def test_an_edit_leaves_other_panels_open_and_shows_what_changed_elsewhere(open_page, owner, fleet):
    page = open_page(owner)
    page.goto(fleet.get_absolute_url())
    second = page.locator(".ship").nth(1)
    second.get_by_text("Loadout").click()
    expect(second.locator(".refit form")).to_be_visible()
    first_pilot, second_pilot, *_, last_pilot = pilots(fleet)
    page.locator(".crew select").first.select_option(second_pilot)
    expect(second.locator("select")).to_have_value(first_pilot)
    expect(second.locator(f"[name=rank-{first_pilot}]").first).to_be_visible()
    Pilot.objects.filter(pk=last_pilot).update(name="Renamed")
    page.get_by_label("Remove ship 3").click()
    expect(page.locator(".crew option:checked").last).to_contain_text("Renamed")
    expect(second.locator(".refit form")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    expect(page.get_by_label("Move ship 3 down")).to_be_disabled()


def test_a_fleet_offers_no_more_ships_until_one_has_gone_in_any_tab(open_page, owner, fleet):
    full = import_fleet(user=owner, content=larger(fleet.snapshot(), MAX_SHIPS))
    page = open_page(owner)
    page.goto(full.get_absolute_url())
    copy = page.get_by_label("Copy ship 1", exact=True)
    expect(copy).to_be_disabled()
    expect(page.locator("#add")).to_be_hidden()
    full.ships.first().delete()
    page.locator(".refit summary").first.click()
    expect(page.locator("#total")).to_contain_text(f"{MAX_SHIPS - 1} ships")
    expect(copy).to_be_enabled()
    expect(page.locator("#add")).to_be_visible()


def test_a_cards_points_are_printed_on_their_bright_plate(open_page, owner, fleet):
    page = open_page(owner)
    page.goto(fleet.get_absolute_url())
    sheet = pages(page.pdf())[0]
    printed = letters(sheet)
    label = printed["".join(letter.char for letter in printed).index("PTS")]
    left, top, *_ = label.box
    assert sheet.render().to_pil().convert("L").getpixel((left - 3, top)) > 150
