"""The lab in a real browser, on a phone."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from fleet.hosting import heartbeat
from fleet.play.lab.models import Study
from fleet.play.lab.services import start_forecast
from fleet.play.lab.tasks import fight_part
from tests.browser.conftest import PHONE
from tests.fleet.play.lab.conftest import half_built, small_studies  # noqa: F401
from tests.tasks import run_tasks


@pytest.fixture(autouse=True)
def _a_worker_was_seen(transactional_db):
    heartbeat.beat()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_odds_follow_the_form_as_it_changes(open_page, rules):
    page = open_page(viewport=PHONE)
    page.goto(reverse("lab:home"))
    page.get_by_role("main").get_by_role("link", name=rules.name).click()
    expect(page.get_by_text("chance of a kill")).to_be_visible()
    design = [design for design in rules.stock.designs if design.weapons][-1]
    page.get_by_label("Attacker", exact=True).select_option(label=design.name)
    weapons = page.get_by_label("Weapon", exact=True).get_by_role("option")
    expect(weapons).to_have_text([weapon.name for weapon in design.weapons])
    page.wait_for_url("**/?attacker=*")
    shown = page.locator("#odds").inner_text()
    page.reload()
    assert page.locator("#odds").inner_text() == shown
    assert fits(page)


def test_a_forecast_shows_its_progress_is_cancelled_and_replays(open_page, owner, fleet):
    page = open_page(owner, viewport=PHONE)
    page.goto(fleet.get_absolute_url())
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Forecast").click()
    page.get_by_label("Battles").fill("10")
    page.get_by_role("button", name="Run the forecast").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    for part in range(5):
        fight_part.call(Study.objects.get().pk, part)
    expect(page.get_by_text("Fighting: 50% done")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled when 50% done")).to_be_visible()
    assert fits(page)
    page.get_by_role("link", name="A typical").first.click()
    expect(page.get_by_text("One battle of a forecast")).to_be_visible()


def test_a_forecast_breaks_no_name_in_the_middle_of_a_word(open_page, owner, fleet):
    fleet.name = "Ironwood Procession Wanderers"
    fleet.save()
    study = start_forecast(user=owner, a=fleet, b=fleet, trials=2, seed=1)
    run_tasks()
    page = open_page(owner, viewport=PHONE)
    page.goto(study.get_absolute_url())
    lines_of_each_word = """cell => [...cell.firstChild.data.matchAll(/\\S+/g)].map((word) => {
        const range = new Range();
        range.setStart(cell.firstChild, word.index);
        range.setEnd(cell.firstChild, word.index + word[0].length);
        return range.getClientRects().length;
    })"""
    assert set(page.locator(".outcomes tbody th").first.evaluate(lines_of_each_word)) == {1}
    assert fits(page)


def test_a_design_is_checked_in_one_click(open_page, owner, fleet):
    page = open_page(owner, viewport=PHONE)
    page.goto(fleet.ships.first().design.get_absolute_url())
    page.get_by_role("button", name="Check its balance").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    run_tasks()
    expect(page.get_by_text("come from computer commanders")).to_be_visible()
    assert fits(page)


def test_a_fleet_is_filled_from_a_suggestion(open_page, owner, fleet):
    fleet = half_built(owner, fleet.rules)
    page = open_page(owner, viewport=PHONE)
    page.goto(fleet.get_absolute_url())
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Fill my fleet").click()
    page.get_by_role("button", name="Find suggestions").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    run_tasks()
    expect(page.get_by_text("Suggestions, best first")).to_be_visible()
    assert fits(page)
    page.get_by_role("button", name="Add to the fleet").first.click()
    expect(page.get_by_text("The ships have joined the fleet")).to_be_visible()
    assert fleet.ships.count() > 2
