"""A club as its members use it, on phones."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from fleet.clubs.models import Night
from fleet.collection.fleets.services import import_fleet
from tests.browser.clicks import Clicks
from tests.browser.conftest import PHONE
from tests.browser.test_season import follow, press, record_of
from tests.conftest import PASSWORD
from tests.fleet.campaigns.club import EAGLES
from tests.fleet.clubs.society import found, night_in, season_in


@pytest.mark.journey
def test_five_clicks_take_someone_with_no_account_from_an_invitation_to_the_ladder(
    open_page, organiser
):
    club = found(organiser)
    night_in(club, organiser)
    ladder, fleet = season_in(club, organiser).campaign, EAGLES.stock.fleets[0]
    clicks = Clicks(page := open_page(viewport=PHONE))
    page.goto(club.invite_url)
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill("starling")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    press(page, "Sign up")
    press(page, "Join as starling")
    follow(page, f"Enter {ladder}")
    press(page, f"Enter with {fleet.name}")
    expect(page.get_by_role("status")).to_contain_text("You have entered")
    entry = ladder.entries.get()
    assert (str(entry), entry.name, entry.is_active) == ("starling", fleet.name, True)
    assert clicks.count <= 5


def test_two_weeks_of_a_club(open_page, organiser, owner, fellow):
    for user in (owner, fellow):
        import_fleet(user=user, content=EAGLES.stock.fleets[0])
    boss, one, two = (open_page(user, viewport=PHONE) for user in (organiser, owner, fellow))

    boss.goto("/clubs/new/")
    boss.get_by_label("Name", exact=True).fill("Tuesday Wings")
    press(boss, "Found it")
    club = boss.url
    follow(boss, "Plan a night")
    boss.get_by_label("Day").fill(f"{timezone.now() + timedelta(days=3):%Y-%m-%d}")
    boss.get_by_label("Place").fill("The Scout Hall")
    boss.get_by_label("Repeat").select_option("weekly")
    press(boss, "Plan it")
    boss.goto(f"{club}campaigns/new/eagles/")
    boss.get_by_label("Name", exact=True).fill("Ladder")
    press(boss, "Open the campaign")
    ladder = boss.url
    boss.goto(f"{ladder}guests/")
    boss.locator("textarea").fill("Ada")
    press(boss, "Preview")
    press(boss, "Enter 1 guest")
    boss.goto(f"{club}members/")
    invitation = boss.get_by_label("Invitation link").input_value()

    # In the first week, two members join, answer for the night and arrange a game.
    for player in (one, two):
        player.goto(invitation)
        press(player, "Join as")
        press(player, "I’m coming")
        press(player, EAGLES.name)
        expect(player.get_by_role("button", name=EAGLES.name, pressed=True)).to_be_visible()
        follow(player, "Enter Ladder")
        press(player, "Enter")
    one.goto(ladder)
    one.get_by_label("Opponent").first.select_option(label="fellow")
    press(one, "Challenge")
    one.get_by_label("Add a comment").fill("At the hall, at seven?")
    press(one, "Post")
    two.goto(club)
    expect(two.locator(".line", has_text="Play owner")).to_contain_text("Coming")
    follow(two, "Inbox, 2 new")
    follow(two, "owner challenges you")
    expect(two.get_by_text("At the hall, at seven?")).to_be_visible()
    follow(two, "Report the result")
    two.get_by_role("radio", name="fellow").check()
    press(two, "Send the report")
    follow(one, "Ready Room")
    follow(one, "Inbox, 1 new")
    follow(one, "fellow reported your battle")
    press(one, "Confirm")
    expect(one.get_by_role("link", name="Inbox", exact=True)).to_be_visible()

    # In the second, the guest plays, and the season gives way to the next.
    Night.objects.update(starts=F("starts") - timedelta(weeks=1))
    one.goto(club)
    expect(one.get_by_text("0 coming")).to_be_visible()
    expect(one.get_by_role("link", name="fellow beat owner")).to_be_visible()
    one.goto(ladder)
    one.get_by_label("Opponent").first.select_option(label="Ada")
    press(one, "Challenge")
    follow(one, "Report the result")
    one.get_by_label("A draw").check()
    press(one, "Send the report")
    boss.goto("/inbox/")
    follow(boss, "owner reported a battle")
    press(boss, "Confirm")
    boss.goto(f"{ladder}organise/")
    press(boss, "End the season")
    follow(boss, "Next season")
    press(boss, "Open it and invite them")
    two.goto("/inbox/")
    follow(two, "You are invited to a new season: Ladder 2")
    press(two, "Enter")
    expect(record_of(two, "Ada")).to_be_visible()
    two.goto(f"{club}honours/")
    expect(two.locator(".cover", has_text="Ladder")).to_contain_text("fellow")
    expect(two.locator(".ranks li", has_text="owner")).to_contain_text("0–1–1")
