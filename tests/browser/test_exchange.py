"""A player brings in a spreadsheet, and takes their things away again."""

from pathlib import Path

from django.urls import reverse
from playwright.sync_api import expect

from fleet.collection.fleets.models import Fleet
from tests.browser.conftest import PHONE
from tests.fleet.exchange.sheets import NIGHT_WATCH, as_csv, as_xlsx, changed, rows
from tests.tasks import run_tasks


def send(page, data, label="File", button="Read it"):
    file = {"name": "upload", "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label(label, exact=True).set_input_files(file)
    page.get_by_role("button", name=button).click()


def download(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    return Path(started.value.path()).read_bytes()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_spreadsheet_is_corrected_previewed_and_saved_once(open_page, owner):
    page = open_page(owner, PHONE)
    page.goto(reverse("exchange:import_fleet"))
    send(page, as_csv(changed(traits="Smal Target")))
    expect(page.get_by_text("Did you mean “Small Target”?")).to_be_visible()
    assert fits(page)
    send(page, as_xlsx(rows()))
    expect(page.get_by_text("Pilot: Renée, Veteran")).to_be_visible()
    assert fits(page)
    assert page.locator(".saving").count() == 0  # That class shows “Saving…” over the menu.
    page.get_by_role("button", name="Save the fleet").dblclick()
    expect(page.get_by_text("Preview · not saved yet")).to_have_count(0)
    [fleet] = Fleet.objects.owned_by(owner)
    assert fleet.snapshot() == NIGHT_WATCH


def test_a_roster_and_then_the_whole_account_move_to_another_player(
    open_page, owner, fellow, monkeypatch
):
    monkeypatch.setattr("fleet.exchange.restoring.FIRST_TURN_SECONDS", 0)
    page = open_page(owner, PHONE)
    page.goto(reverse("exchange:import_roster"))
    send(page, download(page, "Woehammer template: Excel"))
    expect(page.get_by_role("heading", name="A roster for Woehammer")).to_be_visible()
    assert fits(page)
    page.get_by_role("button", name="Add 4 to my roster").click()
    expect(page.get_by_text("Imported.")).to_be_visible()
    page.goto(reverse("exchange:account"))
    archive = download(page, "Download my archive")

    page = open_page(fellow, PHONE)
    page.goto(reverse("exchange:account"))
    send(page, archive, "Archive", "Import the archive")
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert fits(page)
    run_tasks()
    expect(page.get_by_text("Added 4 pilots.")).to_be_visible()
    assert fits(page)
