"""A write asks the database as often for a large fleet as for a small one."""

import pytest

from battles.engine.core.errors import BadInput
from battles.engine.registry import GAMES
from fleet.collection.designs.models import Design
from fleet.collection.fleets.loading import with_ships
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import copy_fleet, import_fleet
from fleet.collection.fleets.ships import add_ships
from fleet.collection.pilots.models import Pilot
from fleet.collection.things import delete_thing
from tests.benchmarks.routes import larger
from tests.fleet.collection.army_lists.lists import LANCERS, built, largest, published
from tests.queries import assert_flat

RULES = GAMES["eagles"]


def of_size(user, ships):
    return import_fleet(user=user, content=larger(RULES.stock.fleets[0], ships))


def test_importing_a_fleet(owner):
    assert_flat(lambda size: lambda: of_size(owner, size))


@pytest.mark.parametrize("listed", [False, True])
def test_copying_a_fleet(listed, owner, fellow):
    army = largest(LANCERS)

    def prepare(size):
        names = [ship.name for ship in army.ships[:size]]
        fleet = built(owner, published(owner, army), *names) if listed else of_size(owner, size)
        return lambda: copy_fleet(user=fellow, fleet=fleet)

    assert_flat(prepare)


def test_changing_a_fleet_through_the_api(api, owner):
    client = api(owner)

    def prepare(size):
        url = f"/api/v1/fleets/{of_size(owner, size).pk}/"
        ships = client.get(url).json()["ships"]

        def work():
            reply = client.patch(url, {"ships": [*ships[::-1], {"design": ships[0]["design"]}]})
            assert reply.json()["ships"][:-1] == ships[::-1]

        return work

    assert_flat(prepare)


def test_adding_ships_with_crews(owner, fellow):
    def prepare(size):
        hires = [(ship.design, RULES.default_rank) for ship in of_size(owner, size).ships.crewed()]
        fleet = of_size(fellow, 1)
        return lambda: add_ships(user=fellow, fleet=fleet, hires=hires)

    assert_flat(prepare)


def test_ships_added_together_share_one_copy_and_no_callsign(owner):
    fleet, design = of_size(owner, 1), Design.objects.stock().filter(game=RULES.key)[0]
    ships = add_ships(user=owner, fleet=fleet, hires=[(design, RULES.default_rank)] * 45)
    assert len({ship.design_id for ship in ships}) == 1
    names = list(fleet.seats.values_list("pilot__name", flat=True))
    assert len(set(names)) == len(names) > 45
    with pytest.raises(BadInput, match="at most 50 ships"):
        add_ships(user=owner, fleet=fleet, hires=[(design, "")] * 5)


def shared_ship(owner, fleets):
    fleet = of_size(owner, 1)
    for _ in range(fleets - 1):
        copy_fleet(user=owner, fleet=fleet)
    return fleet.ships.crewed()[0]


def test_refusing_to_delete_a_design_that_fleets_use(owner):
    def prepare(size):
        design = shared_ship(owner, size).design

        def work():
            with pytest.raises(BadInput, match=r"still used by .*\(copy 2\)"):
                delete_thing(user=owner, thing=design)

        return work

    assert_flat(prepare)


def test_deleting_a_pilot_whom_fleets_seat(owner):
    def prepare(size):
        pilot = shared_ship(owner, size).crew["pilot"]

        def work():
            delete_thing(user=owner, thing=pilot)
            assert Fleet.objects.owned_by(owner).filter(revision=1).count() == size

        return work

    assert_flat(prepare)


def test_a_list_loads_in_one_query_what_a_whole_fleet_does(owner, django_assert_num_queries):
    stock = [copy_fleet(user=owner, fleet=fleet) for fleet in Fleet.objects.stock().whole()]
    built(owner, published(owner, LANCERS), LANCERS.ships[0].name)
    of_size(owner, 1).ships.all().delete()
    stock[0].seats.first().delete()
    Pilot.objects.filter(seats__fleet=stock[1]).update(status="wounded")
    fleets = Fleet.objects.owned_by(owner)
    expected = [(fleet.snapshot(), fleet.totals) for fleet in fleets.whole()]
    listed = list(fleets.select_related("faction"))
    with django_assert_num_queries(2):  # The other finds the edition.
        assert [(fleet.snapshot(), fleet.totals) for fleet in with_ships(listed)] == expected


def test_a_remembered_total_follows_any_change(owner):
    def points():
        fleet = with_ships(Fleet.objects.owned_by(owner))[0]
        assert fleet.totals.points == fleet.appraisal.points
        return fleet.totals.points

    of_size(owner, 2)
    seen = {points()}
    Pilot.objects.filter(owner=owner).update(skill="rookie")
    seen.add(points())
    Design.objects.filter(owner=owner).update(weapons=[])
    assert len(seen | {points()}) == 3
