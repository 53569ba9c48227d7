"""Every main page, in both themes, passes axe-core and fits a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.tasks import run_tasks

PAGES = {
    None: [
        "home",
        "account_login",
        "account_signup",
        "battles:watch woehammer-planetfall",
        "battles:rulebook galactica",
        "sharing:hangar",
        "lists:list",
        "matches:list",
        "matches:new eagles",
    ],
    "owner": [
        "home",
        "accounts:home",
        "factions:list",
        "factions:new woehammer",
        "factions:detail {faction}",
        "factions:detail {army}",
        "armies:write {army}",
        "armies:terms {army} {listing}",
        "armies:ace {army}",
        "lists:detail {listed_fleet}",
        "lists:new_edition {listed_fleet}",
        "designs:list",
        "designs:new galactica",
        "designs:detail {design}",
        "roster:list",
        "roster:new galactica",
        "roster:detail {pilot}",
        "lists:list",
        "lists:new eagles",
        "lists:detail {fleet}",
        "lists:fight eagles",
        "battles:list",
        "battles:report {battle}",
        "cards:home",
        "cards:fleet {fleet}",
        "cards:table {fleet}",
        "exchange:import_fleet",
        "exchange:preview {preview}",
        "exchange:account",
        "matches:list",
        "matches:play {offer}",
        "lab:home",
        "lab:odds eagles",
        "lab:forecast_new",
        "lab:study {forecast}",
        "campaigns:list",
        "campaigns:detail {campaign}",
        "campaigns:detail {sector}",
        "campaigns:system {target}",
        "campaigns:fixtures {campaign}",
        "campaigns:honours {campaign}",
        "campaigns:round {event} 1",
        "campaigns:pairings {event} 1",
        "campaigns:standings {event}",
        "campaigns:entry {entry}",
        "campaigns:requisition {entry}",
        "campaigns:roll_of_honour {campaign}",
        "campaigns:career {entry} {career}",
        "campaigns:fixture {fixture}",
        "cards:fixture_table {fixture}",
        "campaigns:result {result}",
    ],
    "organiser": [
        "campaigns:new eagles",
        "campaigns:organise {campaign}",
        "campaigns:detail {draft}",
        "campaigns:system {system}",
        "campaigns:round {event} 1",
        "campaigns:preview {event}",
        "campaigns:guests {event}",
        "campaigns:briefings {event}",
        "campaigns:brief {event} 1",
        "campaigns:entry {guest}",
        "campaigns:projector {event}",
        "campaigns:slips {event} 1",
        "campaigns:review {pin}",
        "campaigns:army_lists {campaign}",
        "campaigns:rules {campaign}",
        "campaigns:correct {result}",
    ],
}


@pytest.mark.parametrize(
    ("theme", "viewport"), [("light", DESKTOP), ("dark", PHONE)], ids=["light", "dark"]
)
def test_no_page_has_a_serious_finding_or_scrolls_sideways(
    open_page, world, request, theme, viewport
):
    run_tasks()
    findings = []
    for role, routes in PAGES.items():
        user = role and request.getfixturevalue(role)
        page = open_page(user, viewport, color_scheme=theme, reduced_motion="reduce")
        for route in routes:
            name, *args = route.format(**world).split()
            assert page.goto(reverse(name, args=args)).ok, route
            findings += [
                f"{route}: {found['id']} at {found['nodes'][0]['target']}"
                for found in Axe().run(page).response["violations"]
                if found["impact"] in ("serious", "critical")
            ]
            if page.evaluate("document.documentElement.scrollWidth") > viewport["width"]:
                findings.append(f"{route}: scrolls sideways")
    assert "\n".join(findings) == ""


def test_a_fleet_is_edited_and_fought_by_keyboard_alone(open_page, owner, fleet):
    page = open_page(owner)

    def tab_to(name, key="Tab"):
        target = (
            page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first
        )
        for _ in range(80):
            page.keyboard.press(key)
            if target.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
        pytest.fail(f"The keyboard never reached {name}.")

    page.goto(fleet.get_absolute_url())
    tab_to("Skip to the content")
    tab_to("Copy ship 1")
    expect(page.locator(".ship")).to_have_count(5)
    expect(page.get_by_role("button", name="Copy ship 1")).to_be_focused()
    tab_to("Remove ship 2")
    expect(page.locator(".ship")).to_have_count(4)
    tab_to("Fight a battle", "Shift+Tab")
    page.wait_for_url("**/fight/**")
    tab_to("Fight")
    page.wait_for_url("**/battles/**")
    tab_to("Step forward")
    expect(page.locator("#caption")).not_to_be_empty()
    assert "#t=" in page.url
