"""What is sent follows what is on the screen, however much a player has."""

import re

import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.fleet import MAX_NAME, MAX_SHIPS, MAX_WEAPONS
from battles.engine.registry import ARMIES
from fleet.collection.designs.models import Design
from fleet.collection.fleets.offers import OFFERED_DESIGNS
from fleet.collection.fleets.services import import_fleet
from fleet.collection.pilots.models import Pilot
from tests.fleet.campaigns.club import EAGLES, Club, homebrew
from tests.fleet.collection.army_lists.lists import built, largest, published

ROW = re.compile(r'<li class="card ship" id="(row-\w+)"')
KEPT = re.compile(r'<li id="(row-\w+)" hx-preserve')


class Page:
    """Holds rows, and asks for edits, as the browser does."""

    def __init__(self, client, fleet):
        self.client, self.fleet = client, fleet
        self.rows = self.reloaded()

    def reloaded(self):
        return ROW.findall(self.client.get(self.fleet.get_absolute_url()).text)

    def edit(self, route, *ship, **data):
        url = reverse(f"fleets:{route}", args=[self.fleet.pk, *ship])
        reply = self.client.post(url, data, headers={"HX-Request": "true"})
        assert reply.status_code == 200
        self.lacking = set(KEPT.findall(reply.text)) - set(self.rows)
        self.rows = re.findall(r'id="(row-\w+)"', reply.text)
        return reply


def heaviest(owner, rules):
    """As many seats and weapons as a ship can have, and the longest names."""
    ships = (ship for fleet in rules.stock.fleets for ship in fleet.ships)
    ship = max(ships, key=lambda ship: len(ship.crew))
    weapons = (replace(ship.design.weapons[0], name="W" * MAX_NAME),) * MAX_WEAPONS
    ship = replace(ship, design=replace(ship.design, name="D" * MAX_NAME, weapons=weapons))
    content = replace(rules.stock.fleets[0], ships=(ship,) * MAX_SHIPS)
    return import_fleet(user=owner, content=content)


def from_the_largest_list(owner, rules):
    army = largest(next(army for army in ARMIES if army.game == rules.key))
    return built(owner, published(owner, army), *(ship.name for ship in army.ships[:MAX_SHIPS]))


@pytest.mark.parametrize("build", [heaviest, from_the_largest_list])
def test_an_edit_sends_well_under_100_kb_with_50_ships_and_2000_pilots(build, visit, owner, rules):
    Pilot.objects.bulk_create(
        Pilot(owner=owner, game=rules.key, name=f"Cadet {n}", skill=rules.default_rank)
        for n in range(2000)
    )
    page = Page(visit(owner), fleet := build(owner, rules))
    first, second = (ship.pk for ship in fleet.ships.all()[:2])
    replies = [
        page.edit("arrange_ship", first, action="remove"),
        page.edit("arrange_ship", second, action="copy"),
        page.edit("seat", second, role="pilot", who=f"recruit:{rules.default_rank}"),
        page.edit("refit", second, part="traits"),
    ]
    assert page.rows == page.reloaded()
    assert max(len(reply.content) for reply in replies) < 60_000


def test_an_edit_answers_with_the_rows_that_it_changed(visit, owner, fleet):
    page, ships = Page(visit(owner), fleet), list(fleet.ships.all())
    swap = {"role": "pilot", "who": ships[1].crew["pilot"].pk}
    for changed, route, data in (
        (0, "arrange_ship", {"action": "down"}),
        (1, "arrange_ship", {"action": "copy"}),
        (2, "seat", swap),
        (1, "refit", {"part": "traits"}),
        (0, "arrange_ship", {"action": "remove"}),
    ):
        reply = page.edit(route, ships[0].pk, **data)
        assert (len(ROW.findall(reply.text)), page.lacking) == (changed, set())
        assert page.rows == page.reloaded()


def test_a_page_can_tell_that_a_row_has_changed_elsewhere(visit, owner, fleet):
    page, ships = Page(visit(owner), fleet), list(fleet.ships.all())
    Pilot.objects.filter(seats__ship=ships[-1]).update(name="Renamed")
    page.edit("seat", ships[0].pk, role="pilot", who="")
    assert page.lacking == {page.reloaded()[-1]}


def test_only_the_newest_designs_are_offered_and_any_can_be_found(visit, owner, fleet):
    columns = Design.columns(EAGLES.stock.designs[0])
    Design.objects.bulk_create(
        Design(owner=owner, game="eagles", **columns | {"name": f"Mark {n}."}) for n in range(200)
    )
    client = visit(owner)
    page = client.get(reverse("fleets:offers", args=[fleet.pk]))
    assert len(page.context["offers"]) <= OFFERED_DESIGNS + len(EAGLES.stock.designs)
    assert ("Mark 7." in page.text, "Find any other" in page.text) == (False, True)
    found = client.get(reverse("fleets:offers", args=[fleet.pk]), {"q": "mark 7."}).text
    assert (found.count("<li>"), "Mark 7." in found) == (1, True)


def test_a_campaign_sends_the_cards_of_50_ships_one_at_a_time(organiser, visit):
    stock = EAGLES.stock.fleets[0]
    ships = (homebrew(stock).ships[0], *stock.ships * MAX_SHIPS)[:MAX_SHIPS]
    other = replace(ships[0].design, name="Second", stats={**ships[0].design.stats, "speed": 2})
    ships = (ships[0], replace(ships[1], design=other), *ships[2:])
    entry = Club(organiser, players=0, homebrew="open").join(
        content=replace(stock, ships=ships, points_limit=None)
    )
    client = visit(organiser)
    for route, pk, count in (("ship_cards", entry.pk, 50), ("review", entry.pins.get().pk, 2)):
        page = client.get(address := reverse(f"campaigns:{route}", args=[pk])).text
        sources = re.findall(r'hx-get="(\S+card=\d+)"', page)
        assert (page.count("base64,"), len(sources)) == (1, count - 1)
        assert len(page) < 500_000
        assert client.get(sources[-1]).text.count("base64,") == 1
        assert client.get(address, {"card": count + 1}).status_code == 404
