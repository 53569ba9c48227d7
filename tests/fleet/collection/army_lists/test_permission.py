"""A key dies with whatever granted it, and a draft is seen only by its author."""

from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import reverse
from msgspec.structs import replace

from fleet.campaigns.entries import joining
from fleet.campaigns.entries.army_lists.approving import add_list, remove_list
from fleet.campaigns.models import Campaign
from fleet.campaigns.organising import running
from fleet.collection.army_lists.editions import publish
from fleet.collection.factions.models import Faction
from fleet.collection.factions.services import update_faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.pinning import newer_edition
from fleet.sharing.services import share
from tests.fleet.campaigns.club import Club
from tests.fleet.collection.army_lists.lists import built, published, toughen


@pytest.fixture
def night(organiser, owner, fellow):
    """A campaign with a link, which the fellow has entered, and which requires an unlisted list."""
    club = Club(organiser, players=0)
    entry, edition = club.join(fellow), published(owner, visibility="unlisted")
    campaign = share(user=organiser, thing=club.campaign, visibility="unlisted")
    add_list(user=organiser, campaign=campaign, edition=edition, required=True)
    acting = {"user": organiser, "campaign": campaign}
    return SimpleNamespace(campaign=campaign, edition=edition, entry=entry, acting=acting)


def key_from(browser, campaign, edition, **query):
    reply = browser.get(reverse("campaigns:read_list", args=[campaign.pk, edition.pk], query=query))
    return parse_qs(urlsplit(reply.url).query)["key"][0]


def require_again(night):
    remove_list(**night.acting, edition_id=night.edition.pk)
    add_list(**night.acting, edition=night.edition, required=True)


EVERYONE = {"player", "onlooker", "invited"}
ENDINGS = {
    "withdrawn": (lambda n: remove_list(**n.acting, edition_id=n.edition.pk), EVERYONE),
    "withdrawn and required again": (require_again, EVERYONE),
    "only approved": (lambda n: add_list(**n.acting, edition=n.edition), EVERYONE),
    "campaign deleted": (lambda n: running.delete_campaign(**n.acting), EVERYONE),
    "faction hidden": (
        lambda n: Faction.objects.filter(editions=n.edition).update(hidden=True),
        EVERYONE,
    ),
    "campaign hidden": (lambda n: Campaign.objects.update(hidden=True), {"onlooker", "invited"}),
    "player removed": (lambda n: joining.drop(user=n.campaign.owner, entry=n.entry), {"player"}),
    "invitation replaced": (lambda n: running.renew_invite(**n.acting), {"invited"}),
    "link revoked": (
        lambda n: share(user=n.campaign.owner, thing=n.campaign, visibility="private"),
        {"onlooker"},
    ),
}


@pytest.mark.parametrize(("end", "losers"), ENDINGS.values(), ids=ENDINGS)
def test_a_campaigns_key_dies_with_its_reason(night, fellow, stranger, api, visit, end, losers):
    campaign, edition = night.campaign, night.edition
    keys = {
        "player": api(fellow).get(f"/api/v1/campaigns/{campaign.pk}/lists/").data[0]["key"],
        "onlooker": key_from(visit(), campaign, edition, key=campaign.share_key),
        "invited": key_from(visit(), campaign, edition, invite=campaign.invite),
    }
    bot, url = api(stranger), f"/api/v1/editions/{edition.pk}/"
    assert {bot.get(url, {"key": key}).status_code for key in keys.values()} == {200}
    end(night)
    assert {who for who in keys if bot.get(url, {"key": keys[who]}).status_code == 404} == losers
    query = {"key": keys[min(losers)]}
    for route, args in (
        ("army_lists:edition", [edition.pk]),
        ("exchange:export_army", ["edition", edition.pk]),
        ("cards:book", ["edition", edition.pk]),
    ):
        assert visit(fellow).get(reverse(route, args=args, query=query)).status_code == 404
    copy = reverse("army_lists:copy", args=[edition.pk], query=query)
    assert visit(fellow).post(copy).status_code == 404


def test_a_key_opens_one_edition(night, owner, fellow, visit):
    key = key_from(visit(fellow), night.campaign, night.edition)
    later = publish(user=owner, faction=night.edition.faction)
    assert visit().get(later.get_absolute_url(), {"key": key}).status_code == 404


def test_an_organiser_reads_a_private_list_only_while_its_fleet_waits(organiser, owner, visit):
    campaign = Club(organiser, players=0, homebrew="approved").campaign
    edition = published(owner, visibility="private")
    fleet = built(owner, edition, "Merlin", "Wren")
    entry, _ = joining.enter(user=owner, campaign=campaign, fleet=fleet, invite=campaign.invite)
    book = f"{edition.get_absolute_url()}?key={key_from(visit(organiser), campaign, edition)}"
    assert visit(organiser).get(book).status_code == 200
    joining.drop(user=owner, entry=entry)
    assert visit(organiser).get(book).status_code == 404


def test_a_second_fleet_from_a_list_shared_by_link_hears_of_later_editions(owner, fellow):
    edition = published(owner, visibility="unlisted")
    first = built(fellow, edition, key=edition.faction.share_key)
    second = built(fellow, edition)
    assert first.book_url.endswith(edition.faction.key_query)
    toughen(edition)
    later = publish(user=owner, faction=edition.faction)
    assert newer_edition(second) == later
    share(user=owner, thing=edition.faction, visibility="unlisted", new_link=True)
    assert newer_edition(second) is None


def test_others_see_only_what_was_published(owner, fellow, visit, api):
    faction = published(owner).faction
    secret = replace(faction.snapshot(), name="Secret Armada", lore="Secret plans.")
    update_faction(user=owner, faction=faction, content=secret)
    browser, bot, hangar = visit(fellow), api(fellow), reverse("sharing:bay", args=["factions"])
    for reply in (
        browser.get(faction.get_absolute_url()),
        browser.get(hangar),
        browser.get(hangar, {"q": "Paper"}),
        bot.get(f"/api/v1/factions/{faction.pk}/"),
        browser.post(reverse("sharing:copy", args=["faction", faction.pk]), follow=True),
    ):
        assert "Paper Lancers" in reply.text
        assert "Secret" not in reply.text
    assert faction.pk not in browser.get(hangar, {"q": "Armada"}).text
    preview = browser.get(reverse("cards:unfurl", args=["faction", faction.pk]))
    assert "Secret" not in preview["Content-Disposition"]
    made = bot.post("/api/v1/fleets/", {"game": "eagles", "name": "A", "faction": faction.pk})
    assert Fleet.objects.get(pk=made.data["id"]).flag.name == "Paper Lancers"
    assert "Secret Armada" in visit(owner).get(faction.get_absolute_url()).text
