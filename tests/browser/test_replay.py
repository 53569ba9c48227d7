"""The board and the replay, as a reader uses them."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.fleet.campaigns.club import Club

CROWDED = "/battles/watch/eagles-aces-high/?seed=3"
LAPTOP = {"width": 1280, "height": 800}
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


def apart(one, other):
    """Glyphs do not fill their boxes, so the boxes may share a few pixels."""
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across < 5 or down < 5


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_linked_moment_fits_one_screen_with_its_labels_and_its_whole_caption(open_page, viewport):
    page = open_page(viewport=viewport, reduced_motion="reduce")
    page.goto(CROWDED)
    page.get_by_role("link", name="The turning point").click()
    expect(page.locator("#board .call")).to_have_text("DESTROYED")
    expect(page.locator("#replay")).to_be_in_viewport(ratio=0.99)
    labels = page.locator("#board text").evaluate_all(BOXES)
    assert len(labels) > 3
    assert all(apart(*pair) for pair in combinations(labels, 2))

    lines = page.locator(".story li > a:first-child").all_text_contents()
    page.locator("#scrub").fill(str(lines.index(max(lines, key=len))))
    assert page.locator(".caption").evaluate("box => box.scrollHeight <= box.clientHeight")
    expect(page.locator(".caption")).to_be_in_viewport(ratio=1)
    expect(page.locator("#caption .rule")).to_be_visible()
    kills = page.get_by_role("columnheader", name="Kills").bounding_box()
    assert kills["x"] + kills["width"] <= viewport["width"]


def test_a_hidden_result_is_shown_when_the_highlights_end(open_page):
    page = open_page(reduced_motion="reduce")
    page.goto(f"{CROWDED}&unspoilt=yes")
    expect(page.get_by_text("The result is hidden")).to_be_visible()
    for spoiler in (".verdict", "#marks span", ".figures", ".story"):
        expect(page.locator(spoiler).first).to_be_hidden()
    page.get_by_label("Speed").select_option("5")
    page.get_by_role("button", name="Highlights").click()
    expect(page.locator(".verdict")).to_be_visible()
    assert page.locator("#marks span").count() == page.locator(".fate.destroyed").count()
    assert page.locator(".verdict strong").inner_text() in page.input_value("#forum-text")


def test_a_campaign_report_hides_its_result_from_its_heading_too(open_page, organiser):
    club = Club(organiser)
    result = club.fight(club.challenge(*club.entries))
    page = open_page(organiser, reduced_motion="reduce")
    page.goto(result.get_absolute_url())
    expect(page.locator(".eyebrow").first).to_contain_text(str(result))
    page.get_by_label("Hide the result").check()
    assert str(result).lower() not in (page.inner_text("body") + page.title()).lower()
    expect(page.locator("#aftermath")).to_be_hidden()


def test_a_ship_shows_its_arcs_and_the_view_pans_and_zooms(open_page):
    page = open_page(reduced_motion="reduce")
    page.goto(CROWDED)
    ship = page.locator("[data-ship=a1] .base")
    ship.click(force=True)
    expect(page.locator(".board-card")).to_contain_text("″")
    expect(page.locator("#board .arc").first).to_be_attached()

    before, follow = ship.bounding_box(), page.get_by_role("button", name="Follow")
    page.keyboard.press("+")
    page.keyboard.press("ArrowLeft")
    expect(follow).to_be_visible()
    assert ship.bounding_box()["width"] > before["width"]
    follow.click()
    expect(follow).to_be_hidden()
    assert ship.bounding_box() == pytest.approx(before)


STACK = """async () => {
  const script = document.querySelector("[src*='replay.js']").src;
  const { Board } = await import(new URL("board/board.js", script));
  const data = JSON.parse(document.getElementById("replay-data").textContent);
  const frame = document.getElementById("board").cloneNode(true);
  frame.querySelector("svg").replaceChildren();
  document.getElementById("board").replaceWith(frame);
  const places = Object.fromEntries(data.ships.map(({ id }) => [id, [18, 18, 0]]));
  new Board(frame, { ...data, places }).show(-1);
  return data.ships;
}"""


def test_each_ship_of_a_stack_is_drawn_apart_and_answers_its_own_tap(open_page):
    page = open_page(viewport=PHONE, has_touch=True, reduced_motion="reduce")
    page.goto(CROWDED)
    ships = page.evaluate(STACK)
    assert len(ships) > 5
    for ship in ships:
        base = page.locator(f"[data-ship={ship['id']}][transform] .base")
        base.scroll_into_view_if_needed()
        box = base.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator(".board-card summary")).to_contain_text(ship["name"])
        page.get_by_role("button", name="Close the card").tap()


def test_a_printed_report_has_its_story_and_no_controls(open_page):
    page = open_page(reduced_motion="reduce")
    page.goto(CROWDED)
    page.get_by_role("button", name="Light or dark").click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    expect(page.locator(".story")).to_be_visible()
    expect(page.locator(":is(button, input, select, .button):visible")).to_have_count(0)
