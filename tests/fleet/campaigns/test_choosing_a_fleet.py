"""The page that offers a player's fleets judges each of them afresh, against one reading."""

from django.urls import reverse
from msgspec.structs import replace

from fleet.campaigns.entries.admission import Admission
from fleet.collection.fleets.services import copy_fleet, import_fleet
from tests.fleet.campaigns.club import EAGLES, Club
from tests.queries import assert_flat


def test_the_refit_page_asks_no_more_for_more_fleets(organiser, visit):
    entry = Club(organiser, players=1).entries[0]
    client, url = visit(entry.user), reverse("campaigns:refit", args=[entry.pk])
    client.get(url)

    def prepare(size):
        for _ in range(size):
            copy_fleet(user=entry.user, fleet=entry.fleet)
        return lambda: client.get(url)

    assert_flat(prepare)


def test_judging_one_fleet_leaves_no_mark_on_the_next(organiser):
    club = Club(organiser, points_limit=1000)
    entry, rival = club.entries
    club.play(entry, rival, entry)
    stock = EAGLES.stock.fleets[0]
    dear = replace(stock, ships=stock.ships * 5, points_limit=None)
    fleets = [import_fleet(user=entry.user, content=dear), entry.fleet]
    together = list(map(Admission(entry.campaign, entry).judge, fleets))
    assert together == [Admission(entry.campaign, entry).judge(fleet) for fleet in fleets]
    assert [bool(each.obstacles) for each in together] == [True, False]
