"""Briefings, headlines and honours."""

import re

import pytest
from django.urls import reverse

from battles.engine.core.errors import BadInput
from fleet.campaigns.formats.sector.players import join_team
from fleet.campaigns.organising import running
from fleet.campaigns.story.briefings import write_briefing
from fleet.campaigns.story.headlines import headlines
from fleet.campaigns.story.honours import honours_of, podium_of
from tests.fleet.campaigns.club import Club, seed_rolling
from tests.fleet.campaigns.formats.sector.front import Front

WORDS = {"title": "The <b>Long</b> Night", "text": "Hold the {line}."}


def test_a_briefing_written_in_another_tab_is_replaced_only_on_a_second_save(organiser, visit):
    campaign, client = Club(organiser, "swiss").campaign, visit(organiser)
    url = reverse("campaigns:brief", args=[campaign.pk, 1])
    opened = client.get(url).context["form"]["revision"].value()
    write_briefing(user=organiser, campaign=campaign, number=1, text="Fall back.")
    refused = client.post(url, WORDS | {"revision": opened})
    assert "changed elsewhere" in refused.text
    assert WORDS["text"] in refused.text
    assert campaign.briefings.get().text == "Fall back."
    client.post(url, WORDS | {"revision": refused.context["form"]["revision"].value()})
    assert campaign.briefings.get().text == WORDS["text"]


def test_a_briefing_is_secret_until_its_round_begins(organiser, visit, api):
    club = Club(organiser, "swiss")
    pk, user = club.campaign.pk, club.entries[0].user
    visit(organiser).post(reverse("campaigns:brief", args=[pk, 1]), WORDS)
    route = f"/api/v1/campaigns/{pk}/rounds/1/briefing/"
    pages = [reverse(f"campaigns:{name}", args=[pk]) for name in ("detail", "briefings")]
    assert not any("Night" in visit(user).get(page).text for page in pages)
    assert api(user).get(route).status_code == 404
    assert api(organiser).get(route).json() == {"round": 1, "scenario": "", **WORDS}
    (fixture,) = club.pair(1)
    pages += [fixture.get_absolute_url(), reverse("campaigns:pairings", args=[pk, 1])]
    assert all("Round 1: The &lt;b&gt;Long" in visit(user).get(page).text for page in pages)
    api(organiser).put(route, {"text": "Fall back."})
    assert api(user).get(route).json()["text"] == "Fall back."
    api(organiser).delete(route)
    assert not club.campaign.briefings.exists()


def test_a_ladder_has_no_briefings(club):
    with pytest.raises(BadInput, match="no rounds"):
        write_briefing(user=club.organiser, campaign=club.campaign, number=1, **WORDS)


@pytest.fixture
def season(organiser, fix_seed):
    """The first entry wins twice, which makes an ace. Then it is upset, and the ace dies."""
    club = Club(organiser, permadeath=True)
    a, b = club.entries
    ship, pilot = club.first_ship(a)
    for _ in range(2):
        club.play(a, b, a, ships={ship: ("survived", 3)})
    fix_seed(seed_rolling(1, pilot))
    return club, club.play(a, b, b, ships={ship: ("destroyed", 0)})


def test_news_leads_with_what_matters_and_a_void_takes_its_headlines_away(season, visit):
    club, last = season
    found = headlines(club.campaign)
    assert [each.kind for each in found] == ["Killed in action", "New ace", "Upset"]
    assert found[0].result == found[2].result == last != found[1].result
    page = visit(club.organiser).get(reverse("campaigns:news", args=[club.campaign.pk])).text
    assert page.index(found[0].text) < page.index(f"{last}.")
    club.void(last)
    assert [each.kind for each in headlines(club.campaign)] == ["New ace"]


def test_the_feed_has_each_headline_once_and_ahead_of_its_game(season, visit):
    club, last = season
    feed = visit(club.organiser).get(reverse("campaigns:feed", args=[club.campaign.pk])).text
    titles, ids = (re.findall(f"<{tag}>(.*?)</{tag}>", feed)[1:] for tag in ("title", "id"))
    assert [title.partition(":")[0] for title in titles[:2]] == ["Killed in action", "Upset"]
    assert sum(title.startswith("New ace: ") for title in titles) == 1
    assert f"{last}." in titles[2:]
    assert len(set(ids)) == len(titles)


def test_a_finished_season_has_its_honours(season, visit, api):
    club, _ = season
    (a, b), pk = club.entries, club.campaign.pk
    honours = {honour.title: honour for honour in honours_of(club.campaign)}
    ace = a.careers.get(status="dead").name
    assert honours["Ace of aces"][1:] == (f"{ace} of {a.name}", "Kills: 6")
    assert honours["Longest streak"][1:] == (str(a), "Wins in a row: 2")
    assert honours["Giant killer"].who == str(b)
    assert len(api(a.user).get(f"/api/v1/campaigns/{pk}/story/").json()["honours"]) == len(honours)
    running.set_finished(user=club.organiser, campaign=club.campaign, finished=True)
    page, client = reverse("campaigns:roll_of_honour", args=[pk]), visit(a.user)
    assert page in client.get(club.campaign.get_absolute_url()).text
    assert all(words in client.get(page).text for words in ("Champion", "The fallen", ace))


def test_a_system_taken_is_a_headline_until_the_win_is_voided(organiser):
    front = Front(organiser)
    a, b = front.entries
    win = front.take(a)
    front.settle(front.attack(b), winner="b")
    assert [(each.kind, each.text) for each in headlines(front.campaign)] == [
        ("System taken", f"{a} took {win.fixture.system} from its garrison.")
    ]
    front.void(win)
    assert headlines(front.campaign) == []


def test_level_players_share_a_sectors_championship(organiser, visit):
    front = Front(organiser, players=3, season_rounds=1)
    a, b, c = front.entries
    front.take(a), front.take(b), front.settle(front.attack(c), winner="b")
    titles = {place.line.entry: place.title for place in podium_of(front.refreshed())}
    assert titles == {a: "Champion", b: "Champion", c: "Third"}
    page = visit(organiser).get(reverse("campaigns:roll_of_honour", args=[front.campaign.pk]))
    assert page.text.count('class="first"') == page.text.count("Masters of the sector") == 1
    assert "Champions," in page.text


def test_a_team_shares_its_place_on_the_podium(organiser):
    front = Front(organiser, players=3, start=False)
    a, b, c = front.entries
    for entry in (a, b):
        join_team(user=organiser, entry=entry, team="Reds")
    front.next_round()
    titles = {place.line.entry: place.title for place in podium_of(front.refreshed())}
    assert titles == {a: "Leader", b: "Leader", c: "Second"}
