import re

from django.urls import reverse

from fleet.sharing.services import share
from tests.fleet.campaigns.club import Club


def test_a_feed_keeps_its_id_under_another_host_and_key(visit, organiser):
    campaign, ids = Club(organiser, players=0).campaign, set()
    for host in ("localhost", "127.0.0.1"):
        campaign = share(user=organiser, thing=campaign, visibility="unlisted", new_link=True)
        address = reverse("campaigns:feed", args=[campaign.pk]) + campaign.key_query
        ids.add(re.search("<id>(.*?)</id>", visit().get(address, headers={"host": host}).text)[1])
    assert ids == {f"urn:readyroom:campaign:{campaign.pk}"}
