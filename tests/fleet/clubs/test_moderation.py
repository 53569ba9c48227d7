"""What a site's administrator hides does not reach a club's members through the club."""

from django.urls import reverse

from fleet.campaigns.entries.joining import is_invited
from fleet.campaigns.models import Campaign
from fleet.campaigns.organising.running import set_finished
from fleet.clubs.chat.models import Channel, Post
from fleet.clubs.comments.threads import thread_of
from fleet.clubs.comments.writing import add_comment
from fleet.clubs.seasons import opening, shelf
from fleet.collection.factions.models import Faction
from tests.fleet.clubs.society import season_in, unread
from tests.fleet.collection.army_lists.lists import published


def test_a_hidden_campaign_is_left_to_its_own_players(
    admin_client, visit, club, organiser, owner, fellow
):
    season = season_in(club, organiser, owner)
    campaign, sides = season.campaign, [*season.entries, *season.guests("Ada")]
    thread = thread_of(season.challenge(*sides))
    for user in (fellow, owner):
        add_comment(user=user, thread=thread, text="Good luck.")
    assert unread(fellow) == ["comment"]
    order = {"action": "hide", "_selected_action": campaign.pk}
    admin_client.post(reverse("admin:campaigns_campaign_changelist"), order)
    campaign = Campaign.objects.get(pk=campaign.pk)
    Channel.objects.create(club=club, address="never called")
    season.play(*sides, sides[1])
    set_finished(user=organiser, campaign=campaign, finished=True)
    assert (unread(fellow), Post.objects.count()) == ([], 0)
    assert not is_invited(fellow, campaign, invite="")
    url = campaign.get_absolute_url()
    assert [visit(user).get(url).status_code for user in (owner, fellow)] == [200, 404]
    for page in ("detail", "campaigns", "honours", "members"):
        text = visit(fellow).get(reverse(f"clubs:{page}", args=[club.pk])).text
        assert campaign.name not in text
        assert "Ada" not in text


def test_a_hidden_faction_leaves_the_shelf(visit, club, organiser, owner):
    shelf.shelve(user=organiser, club=club, edition=(edition := published(organiser)))
    Faction.objects.filter(pk=edition.faction_id).update(hidden=True)
    assert edition.pk not in visit(owner).get(reverse("clubs:campaigns", args=[club.pk])).text
    settings = {"name": "Spring", "game": edition.game, "format": "ladder"}
    assert not opening.open_campaign(user=organiser, club=club, **settings).lists.exists()
