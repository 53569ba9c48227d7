"""An organiser and two players play a small season, all on phones."""

import re

from playwright.sync_api import expect

from fleet.collection.fleets.services import import_fleet
from tests.browser.conftest import PHONE
from tests.fleet.campaigns.club import EAGLES, homebrew
from tests.tasks import run_tasks


def press(page, name, role="button"):
    """Every page that is passed through must fit the phone."""
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
    page.get_by_role(role, name=name).first.click()
    page.wait_for_load_state()


def follow(page, name):
    press(page, name, "link")


def record_of(page, player):
    return page.locator(".standings tbody tr", has_text=player)


def test_a_small_season(open_page, organiser, owner, fellow):
    import_fleet(user=owner, content=EAGLES.stock.fleets[0])
    import_fleet(user=fellow, content=homebrew(EAGLES.stock.fleets[1]))
    boss, one, two = (open_page(user, viewport=PHONE) for user in (organiser, owner, fellow))

    boss.goto("/campaigns/new/eagles/")
    boss.get_by_label("Name", exact=True).fill("Winter Season")
    boss.get_by_label("Swiss rounds").check()
    boss.get_by_text("Who may enter").click()
    boss.get_by_label("Homebrew").select_option("approved")
    press(boss, "Open the campaign")
    expect(boss.get_by_alt_text("QR code")).to_be_visible()
    invitation, desk = boss.get_by_label("Invitation link").input_value(), boss.url
    table = desk.removesuffix("organise/")

    for player in (one, two):
        player.goto(invitation)
        press(player, "Enter")
    expect(two.get_by_text("waits for an organiser’s approval")).to_be_visible()
    boss.reload()
    follow(boss, "Review the homebrew of fellow")
    expect(boss.get_by_role("heading", name="Hauler")).to_be_visible()
    press(boss, "Approve")

    # Round 1 is played at the table, and the organiser has to settle it.
    press(boss, "Pair round 1")
    expect(boss.get_by_text("Round 1 is paired.")).to_be_visible()
    one.goto(table)
    follow(one, "Play fellow in round 1")
    follow(one, "Report the result")
    one.get_by_label("A draw").check()
    one.get_by_text("Kills and losses").click()
    one.get_by_label("Kills of").first.fill("3")
    press(one, "Send the report")
    expect(one.get_by_text("Not confirmed yet")).to_be_visible()
    expect(one.get_by_role("button", name="Confirm")).to_have_count(0)
    two.goto(table)
    follow(two, "Confirm that owner drew with fellow")
    two.get_by_text("That is not what happened").click()
    two.get_by_label("What is wrong?").fill("I won on points.")
    press(two, "Dispute it")
    expect(two.get_by_text("Disputed.", exact=True)).to_be_visible()
    boss.goto(desk)
    follow(boss, "Settle a dispute")
    follow(boss, "Correct it")
    boss.get_by_role("radio", name="fellow").check()
    boss.get_by_label("Reason").fill("I counted the points.")
    press(boss, "Save the correction")
    expect(boss.get_by_role("heading", name="fellow beat owner")).to_be_visible()
    one.goto(table)
    expect(record_of(one, "fellow")).to_contain_text("1–0–0")

    follow(one, "Pick a talent")
    one.get_by_role("radio").first.check()
    press(one, "Learn it")
    expect(one.get_by_role("button", name="Learn it")).to_have_count(0)

    # Round 2 is fought by the engine, once both have committed.
    boss.goto(desk)
    press(boss, "Pair round 2")
    expect(boss.get_by_text("Round 2 is paired.")).to_be_visible()
    one.goto(table)
    follow(one, "Play fellow in round 2")
    one.get_by_text("Simulate it instead").click()
    one.get_by_label("Aggression").select_option("reckless")
    press(one, "Commit")
    expect(one.get_by_text("No one else can see your choices")).to_be_visible()
    two.goto(table)
    follow(two, "they have committed")
    press(two, "Commit and simulate")
    expect(two.get_by_role("heading", name="Aftermath")).to_be_visible()

    # No one turns up for round 3, so it is played in the background.
    boss.goto(desk)
    press(boss, "Pair round 3")
    follow(boss, re.compile("^Organise$"))
    press(boss, "Simulate round 3")
    expect(boss.get_by_role("progressbar")).to_be_visible()
    run_tasks()
    expect(boss.get_by_text("Every fixture is settled.")).to_be_visible()
    press(boss, "End the season")
    expect(boss.get_by_text("ended the season")).to_be_visible()
    wins, draws, losses = record_of(boss, "owner").locator("td").nth(1).inner_text().split("–")
    assert int(wins) + int(draws) + int(losses) == 3
    expect(boss.get_by_role("img", name="Ratings over the season")).to_be_visible()
