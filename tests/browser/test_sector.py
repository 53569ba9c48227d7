"""Two players fight three rounds over a map, on a phone and by keyboard."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.fleet.campaigns.formats.sector.front import Front


def on_map(page, system):
    return page.locator(f'#sky [data-system="{system.pk}"]')


def commit(page, button="Commit and simulate"):
    fold = page.locator("details", has_text="Simulate it instead")
    if fold.get_attribute("open") is None:
        fold.locator("summary").first.click()
    fold.get_by_role("button", name=button, exact=True).click()


def test_three_rounds_with_two_players_and_a_garrison(open_page, organiser):
    front = Front(organiser, players=1, start=False, season_rounds=3)
    ann, bo, url = front.join(organiser), front.entries[0], front.campaign.get_absolute_url()
    desk, phone = open_page(ann.user), open_page(bo.user, PHONE, has_touch=True)

    def attack(page, system):
        page.goto(url)
        on_map(page, system).locator(".reach").click()
        page.get_by_role("button", name=f"Attack {system}").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("against")

    def start(number):
        desk.goto(url)
        desk.get_by_role("button", name=f"Start round {number}").click()
        expect(desk.get_by_role("heading", name=f"Round {number} of 3")).to_be_visible()

    # The organiser draws the map, and renames its core with the keyboard alone.
    desk.goto(url)
    desk.get_by_label("Seed").fill("1")
    desk.get_by_role("button", name="Redraw the map").click()
    expect(desk.locator("#sky [data-system]")).to_have_count(15)
    core = front.system(0)
    on_map(desk, core).focus()
    desk.keyboard.press("ArrowRight")
    expect(on_map(desk, core)).not_to_be_focused()
    on_map(desk, core).press("Enter")
    desk.get_by_label("Name").fill("Maw")
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("Maw is saved.")).to_be_visible()
    core.refresh_from_db()

    # Round 1: each takes a step towards the core. The organiser's word on a table game is final.
    start(1)
    for page, entry in ((desk, ann), (phone, bo)):
        step = next(n for n in front.war.targets(entry.pk) if n in core.lanes)
        attack(page, system := front.system(step))
        front.settle(system.attacks.get())

    # Round 2: Ann takes the core at the table, and the engine fights Bo's battle with a garrison.
    start(2)
    attack(desk, core)
    desk.get_by_role("link", name="Report the result").click()
    desk.get_by_role("radio", name=str(ann)).check()
    desk.locator("form.telling button.primary").click()
    expect(desk.get_by_text(f"{ann} took Maw from its garrison.").first).to_be_visible()
    attack(phone, front.system(front.war.targets(bo.pk)[0]))
    commit(phone)
    expect(phone.get_by_text("from its garrison.").first).to_be_visible()

    # Round 3: Bo attacks Ann, and the season ends with its last battle.
    start(3)
    attack(phone, core)
    commit(phone, "Commit")
    expect(phone.get_by_text("Committed. No one else")).to_be_visible()
    desk.goto(url)
    expect(on_map(desk, core)).to_have_accessible_name(
        f"Maw: held by {ann}, gives {core.income}, under attack by {bo}"
    )
    desk.get_by_role("link", name="in defence of Maw").click()
    commit(desk)
    desk.get_by_role("link", name="Back to the map").click()
    attack(desk, front.system(next(n for n in front.war.targets(ann.pk) if not front.holder(n))))
    commit(desk)
    desk.get_by_role("link", name="Back to the map").click()
    expect(desk.get_by_role("heading", name="The war is over")).to_be_visible()

    desk.get_by_label("Round to show").fill("1")
    expect(desk.locator("#caption")).to_have_text("After round 1")
    expect(on_map(desk, core)).to_have_accessible_name(f"Maw: held by no one, gives {core.income}")
    phone.goto(url)
    on_map(phone, core).locator(".reach").tap()
    expect(phone.get_by_label("Its battles").get_by_role("link")).to_have_count(2)
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
