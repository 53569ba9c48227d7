"""Every page, in both themes, passes axe-core and fits a phone, with text at twice its size too."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.fleet.site.pages import PAGES, address
from tests.tasks import run_tasks

# Only the rules that can have a serious finding are run, and only the findings are sent back.
FINDINGS = """async () => {
  const serious = ({ impact }) => ["serious", "critical"].includes(impact);
  const slight = axe._audit.rules.filter((rule) => rule.impact && !serious(rule));
  const rules = Object.fromEntries(slight.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, reporter: "no-passes" });
  const found = violations.filter(serious).map(({ id, nodes }) => `${id} at ${nodes[0].target}`);
  if (document.documentElement.scrollWidth > innerWidth) found.push("scrolls sideways");
  return found;
}"""
TOO_WIDE = """() => {
  if (document.documentElement.scrollWidth <= innerWidth) return [];
  const sticksOut = (part) => part.getBoundingClientRect().right > innerWidth + 1;
  const part = [...document.querySelectorAll("body :not(.scroll *, svg *)")].find(sticksOut);
  return [`scrolls sideways at ${part?.cloneNode().outerHTML}`];
}"""


def findings_with_large_text(page):
    """Double the browser's own text size, which media queries heed as well as text."""
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.wait_for_function("() => getComputedStyle(document.documentElement).fontSize === '32px'")
    found = page.evaluate(TOO_WIDE)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    session.detach()
    return found


@pytest.mark.parametrize("role", PAGES)
def test_no_page_has_a_serious_finding_or_scrolls_sideways(open_page, world, request, role):
    run_tasks()
    page = open_page(role and request.getfixturevalue(role), reduced_motion="reduce")
    page.add_init_script(AXE_SCRIPT)
    looks, findings = [("light", DESKTOP), ("dark", PHONE)], []
    for route in PAGES[role]:
        assert page.goto(address(route, world)).ok, route
        for theme, viewport in looks:
            page.emulate_media(color_scheme=theme)
            page.set_viewport_size(viewport)
            findings += [f"{route}, {theme}: {found}" for found in page.evaluate(FINDINGS)]
            if viewport is PHONE:
                findings += [f"{route}, large: {found}" for found in findings_with_large_text(page)]
        looks.reverse()  # The next page starts as this one ended, which spares a change.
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
    tab_to("Move ship 3 down")
    expect(page.get_by_role("button", name="Move ship 4 up")).to_be_focused()
    tab_to("Remove ship 4")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    tab_to("Play a battle", "Shift+Tab")
    page.wait_for_url("**/matches/**")
    page.locator("[name=flown_by]").first.focus()
    page.keyboard.press("ArrowDown")
    tab_to("Start the battle")
    page.wait_for_url("**/battles/**")
    tab_to("Step forward")
    expect(page.locator("#caption")).not_to_be_empty()
    assert "#t=" in page.url
