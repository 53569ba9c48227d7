"""Founding, joining, sharing and leaving a club."""

import pytest
from django.urls import reverse

from battles.engine.core.errors import BadInput
from fleet.accounts.services import delete_account
from fleet.campaigns.models import Campaign
from fleet.clubs import running
from fleet.clubs.members.models import Club
from tests.fleet.clubs.society import found, night_in, season_in


def test_a_bot_founds_a_club_whose_member_enters_with_no_other_link(api, organiser, owner, fleet):
    boss, player = api(organiser), api(owner)
    club = boss.post("/api/v1/clubs/", {"name": "Wings"}).json()
    wanted = {"name": "Winter", "game": "eagles", "format": "ladder", "club": club["id"]}
    page = f"/api/v1/campaigns/{boss.post('/api/v1/campaigns/', wanted).json()['id']}/"
    members = f"/api/v1/clubs/{club['id']}/members/"
    assert player.get(page).status_code == 404
    assert player.post(members, {"invite": "wrong"}).status_code == 404
    joins = [player.post(members, {"invite": club["invite"]}).status_code for _ in range(2)]
    assert joins == [201, 200]
    assert player.get(page).json()["club"] == club["id"]
    assert player.post(page + "entries/", {"fleet": fleet.pk}).status_code == 201
    assert player.post("/api/v1/campaigns/", wanted).status_code == 403
    assert player.get(f"/api/v1/clubs/{club['id']}/").json()["invite"] is None
    assert player.get(club["calendar"])["Content-Type"].startswith("text/calendar")


def test_a_member_never_learns_a_campaigns_own_invitation(visit, club, organiser, owner, fleet):
    campaign, client = season_in(club, organiser).campaign, visit(owner)
    assert client.get(reverse("campaigns:join", args=[campaign.pk])).status_code == 200
    page = client.get(fleet.get_absolute_url()).text
    assert "You are invited" in page
    assert campaign.invite not in page


def test_a_removed_member_stays_out_until_let_back(visit, club, organiser, owner):
    feed = club.member(owner).calendar_url
    running.remove_member(user=organiser, club=club, username="owner")
    assert visit().get(feed).status_code == 404
    assert visit(owner).post(club.invite_url).status_code == 403
    running.let_back(user=organiser, club=club, username="owner")
    assert visit(owner).post(club.invite_url).url == club.get_absolute_url()


def test_a_shared_page_shows_nights_but_no_names_or_private_campaigns(
    visit, club, organiser, ladder
):
    night_in(club, organiser)
    ladder.play(*ladder.entries, None)
    running.set_shared(user=organiser, club=club, shared=True)
    page = visit().get(link := Club.objects.get().share_url).text
    assert "The Hall" in page
    assert not any(secret in page for secret in ("Winter League", "fellow", club.invite))
    running.set_shared(user=organiser, club=club, shared=False)
    assert visit().get(link).status_code == 404


def test_a_stale_save_is_refused_once_and_then_changes_only_what_was_edited(visit, club, organiser):
    shown = {"name": club.name, "about": "", "time_zone": club.time_zone, "emblem": "shield"}
    sent = {**shown, **{f"initial-{k}": v for k, v in shown.items()}, "about": "Hi", "revision": 0}
    running.update_club(user=organiser, club=club, name="Renamed")
    url, client = reverse("clubs:settings", args=[club.pk]), visit(organiser)
    refused = client.post(url, sent)
    assert "changed elsewhere" in refused.text
    assert client.post(url, refused.context["form"].data).status_code == 302
    assert Club.objects.values_list("name", "about").get() == ("Renamed", "Hi")


def test_a_club_always_has_an_organiser(club, organiser, owner, fellow):
    with pytest.raises(BadInput, match="needs an organiser"):
        running.leave(user=organiser, club=club)
    delete_account(user=organiser)
    assert club.user_ids(organises=True) == [owner.pk]
    delete_account(user=owner)
    delete_account(user=fellow)
    assert not Club.objects.exists()


def test_deleting_a_club_leaves_its_campaigns_to_their_players(organiser, owner, stranger):
    club = found(organiser, owner, stranger)
    season_in(club, organiser, owner)
    night_in(club, organiser, repeat="monthly")
    running.delete_club(user=organiser, club=club)
    assert [Campaign.objects.visible_to(user).count() for user in (owner, stranger)] == [1, 0]
    assert not stranger.notices.exists()
