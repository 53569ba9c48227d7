"""A one-day event for twelve, run from a phone, with a projector in the room."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from fleet.campaigns.models import Campaign, Fixture
from tests.browser.conftest import PHONE
from tests.browser.test_season import follow, press
from tests.fleet.campaigns.club import Club

GUESTS = ["Ada Okafor", "Bartholomew Quill", "Cy", "Dagný", "Emeka"]
LATE = "Fenella Marsh"


def publish(page, name):
    follow(page, f"Preview {name}")
    press(page, "Publish")
    expect(page.get_by_text("the pairings are published")).to_be_visible()


def tap_winners(page, games, start=0):
    """The first-named player wins, at one tap a game."""
    for row in page.locator("form.game").all()[start:]:
        row.get_by_role("button", name="won").first.click()
        expect(row.locator("[aria-pressed=true]")).to_have_count(1)
    expect(page.get_by_text(f"{games} of {games}")).to_be_visible()


def open_the_event(boss, organiser):
    boss.goto("/campaigns/new/eagles/")
    boss.get_by_label("Name", exact=True).fill("Midwinter Open")
    boss.get_by_label("One-day event").check()
    boss.get_by_label("Top cut").select_option("4")
    press(boss, "Open the campaign")
    follow(boss, "Add guests")
    boss.get_by_label("Names").fill("\n".join(GUESTS))
    press(boss, "Preview")
    press(boss, "Enter 5 guests")
    expect(boss.get_by_text("5 guests entered.")).to_be_visible()
    campaign, club = Campaign.objects.get(), Club(organiser, players=0)
    club.campaign = campaign
    for _ in range(6):
        club.join()
    boss.reload()
    return club


def test_a_day_for_twelve(open_page, organiser, stranger):
    boss, wall = open_page(organiser, viewport=PHONE), open_page(organiser)
    club = open_the_event(boss, organiser)
    home = club.campaign.get_absolute_url()
    wall.goto(f"{home}projector/")
    expect(boss.get_by_text("For 11 players, play 4 rounds")).to_be_visible()

    # Round 1 is paired too soon: one more player walks in.
    publish(boss, "round 1")
    expect(wall.locator(".pairs li").last).to_contain_text("Bye")
    press(boss, "Undo this round")
    expect(wall.get_by_role("heading", name="Welcome")).to_be_visible()
    follow(boss, "Cancel")
    follow(boss, "Add a late guest")
    boss.get_by_label("Names").fill(LATE)
    press(boss, "Preview")
    press(boss, "Enter 1 guest")
    follow(boss, "Preview round 1")
    boss.get_by_label(GUESTS[1]).check()
    boss.get_by_label(LATE).click()
    expect(boss.locator(".proposal").first).to_contain_text(LATE)
    press(boss, "Publish")
    press(boss, "Start the clock")
    expect(wall.locator(".pairs li").first).to_contain_text(
        f"1{GUESTS[0]}v{LATE}", use_inner_text=False
    )
    expect(wall.get_by_role("timer")).to_contain_text("59:")
    tap_winners(boss, 6)

    # In round 2, someone does not come back from lunch.
    publish(boss, "round 2")
    first = boss.locator("form.game").first
    first.get_by_role("button", name="More for").click()
    first.get_by_role("button", name="is absent").last.click()
    expect(first).to_contain_text("Walkover")
    tap_winners(boss, 6, start=1)
    absent = Fixture.objects.get(round=2, table=1).b
    assert (club.line(absent).wins, club.line(absent).losses) == (1, 0)

    # In round 3, a guest claims her entry, and her own report reaches the grid by itself.
    publish(boss, "round 3")
    ada = club.campaign.entries.get(guest=GUESTS[0])
    phone = open_page(stranger, viewport=PHONE)
    phone.goto(ada.claim_url)
    press(phone, "Claim it")
    expect(phone.locator(".figures-row")).to_contain_text("1–0–0")
    ada.refresh_from_db()
    game = next(game for game in club.pair(3) if ada in game.sides.values())
    club.report(game.a, game.b, game.a, by=stranger)
    expect(boss.get_by_text("Unconfirmed: tap the result")).to_be_visible()
    tap_winners(boss, 6)

    seeds = [str(line.entry) for line in club.campaign.standings.all()[:4]]
    press(boss, "Make the cut")
    publish(boss, "the semi-finals")
    expect(boss.get_by_role("button", name="Draw")).to_have_count(0)
    for winner in (seeds[3], seeds[1]):
        boss.get_by_role("button", name=f"{winner} won").click()
    expect(wall.locator(".bracket .won")).to_have_count(2)
    publish(boss, "the final")
    boss.get_by_role("button", name=f"{seeds[3]} won").click()
    expect(wall.get_by_role("heading", name=f"Champion: {seeds[3]}")).to_be_visible()
    press(boss, "End the event")
    follow(boss, "Print or export")
    expect(boss.get_by_role("heading", name="Final standings")).to_be_visible()
    placed = boss.locator(".standings tbody a").all_inner_texts()
    assert (len(placed), placed[:4]) == (12, [seeds[3], seeds[1], seeds[0], seeds[2]])


def test_a_deadline_shows_in_the_readers_own_zone(open_page, organiser):
    club = Club(organiser)
    fixture = club.challenge(*club.entries)
    Fixture.objects.update(deadline=datetime(2090, 1, 10, 3, 30, tzinfo=UTC))
    page = open_page(fixture.a.user, timezone_id="America/Los_Angeles")
    for address in (fixture.get_absolute_url(), "/"):
        page.goto(address)
        expect(page.locator("time[data-style=deadline]")).to_contain_text("9 Jan, 19:30")
