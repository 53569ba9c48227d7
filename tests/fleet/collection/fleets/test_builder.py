import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import DOCTRINE_FIELDS
from battles.engine.core.sampling import random_fleet
from battles.engine.registry import GAMES
from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import copy_fleet, create_fleet, import_fleet
from fleet.collection.pilots.models import Pilot

EAGLES = GAMES["eagles"]


def fresh(fleet):
    return Fleet.objects.whole().get(pk=fleet.pk)


def crew_names(fleet):
    return [ship.pilot and ship.pilot.name for ship in fresh(fleet).snapshot().ships]


@pytest.fixture
def edit(visit, owner):
    client = visit(owner)

    def post(route, *things, **data):
        url = reverse(f"fleets:{route}", args=[thing.pk for thing in things])
        return client.post(url, data, headers={"HX-Request": "true"})

    return post


def test_adding_a_stock_ship_copies_its_design_once_and_recruits_its_crew(edit, owner, rules):
    fleet = create_fleet(user=owner, game=rules.key, name="New")
    stock = Design.objects.stock().filter(game=rules.key)
    design = max(stock, key=lambda design: len(rules.seats_of(design.snapshot())))
    for _ in range(2):
        page = edit("add_ship", fleet, design=design.pk, skill=rules.default_rank)
    assert fresh(fleet).appraisal.legal
    assert page.context["appraisal"].points == 2 * design.bill.points
    assert Design.objects.get(owner=owner).credit == f"{design} by Ready Room"


def test_a_copied_ship_follows_its_original_at_the_same_price_with_its_own_pilot(edit, fleet):
    edit("arrange_ship", fleet, fleet.ships.first(), action="copy")
    first, second, *_ = fresh(fleet).appraisal.bills
    assert first.points == second.points
    assert len(set(crew_names(fleet))) == 5


def test_ships_move_and_stop_at_the_ends(edit, fleet):
    a, b, c, d = crew_names(fleet)
    first, _, third, last = fleet.ships.all()
    edit("arrange_ship", fleet, first, action="up")
    edit("arrange_ship", fleet, last, action="down")
    edit("arrange_ship", fleet, third, action="up")
    assert crew_names(fleet) == [a, c, b, d]


def test_removing_a_ship_keeps_its_pilot_and_a_second_click_removes_no_other(edit, owner, fleet):
    ship = fleet.ships.first()
    replies = [edit("arrange_ship", fleet, ship, action="remove") for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 404]
    assert "no longer there" in replies[1].text
    assert (fleet.ships.count(), Pilot.objects.filter(owner=owner).count()) == (3, 4)


def test_seating_a_seated_pilot_swaps_so_that_no_one_has_two_seats(edit, fleet):
    a, b, c, d = crew_names(fleet)
    first, second, *_ = fleet.ships.all()
    edit("seat", fleet, first, role="pilot", who=second.crew["pilot"].pk)
    assert crew_names(fleet) == [b, a, c, d]


def test_the_dead_cannot_be_seated_or_fielded(edit, owner, fleet):
    first, second, *_ = fleet.ships.all()
    pilot = first.crew["pilot"]
    Pilot.objects.filter(pk=pilot.pk).update(status="dead")
    assert fresh(fleet).appraisal.problems == (
        f"Ship 1 ({first.design}): {pilot} is dead and cannot fly.",
    )
    before = crew_names(fleet)
    reply = edit("seat", fleet, second, role="pilot", who=pilot.pk)
    assert (reply.status_code, reply.text) == (400, f"{pilot} is dead and cannot fly.")
    assert crew_names(fleet) == before


def test_what_belongs_to_another_player_or_game_is_refused(edit, owner, stranger, fleet):
    theirs = import_fleet(user=stranger, content=EAGLES.stock.fleets[1]).ships.first()
    ship, before = fleet.ships.first(), fresh(fleet).snapshot()
    captain = Pilot.objects.create(
        owner=owner, game="woehammer", name="Vane", skill=GAMES["woehammer"].default_rank
    )
    viper = Design.objects.stock().get(name="Viper")
    assert edit("add_ship", fleet, design=theirs.design_id).status_code == 404
    assert edit("seat", fleet, ship, role="pilot", who=theirs.crew["pilot"].pk).status_code == 404
    assert edit("arrange_ship", fleet, theirs, action="remove").status_code == 404
    assert "games never mix" in edit("add_ship", fleet, design=viper.pk).text
    assert "games never mix" in edit("seat", fleet, ship, role="pilot", who=captain.pk).text
    assert edit("seat", fleet, ship, role="gunner", who="recruit:ace").status_code == 400
    assert fresh(fleet).snapshot() == before


def test_the_fifty_first_ship_is_refused(edit, owner):
    content = EAGLES.stock.fleets[0]
    fleet = import_fleet(user=owner, content=replace(content, ships=content.ships[:1] * 50))
    reply = edit("arrange_ship", fleet, fleet.ships.first(), action="copy")
    assert (reply.status_code, reply.text) == (400, "A fleet holds at most 50 ships.")


def test_the_page_and_an_edit_make_as_many_queries_for_30_ships_as_for_3(visit, edit, owner, rules):
    client, counts = visit(owner), []
    for size in (3, 30):
        fleet = import_fleet(user=owner, content=random_fleet(rules, Dice(size), size))
        last = fleet.ships.last()
        with CaptureQueriesContext(connection) as queries:
            assert len(client.get(fleet.get_absolute_url()).context["rows"]) == size
            assert edit("arrange_ship", fleet, last, action="up").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_removed_ship_comes_back_once_to_its_place_with_its_crew(edit, fleet):
    before, ship = list(fleet.ships.all()), fleet.ships.all()[1]
    crew = crew_names(fleet)
    token = edit("arrange_ship", fleet, ship, action="remove").context["removed"]["token"]
    for _ in range(2):
        edit("arrange_ship", fleet, ship, action="restore", removal=token)
    assert (list(fleet.ships.all()), crew_names(fleet)) == (before, crew)
    assert edit("arrange_ship", fleet, ship, action="restore", removal="x").status_code == 400


def test_a_removed_ships_crew_may_go_too_unless_another_fleet_seats_them(edit, owner, fleet):
    first, second, *_ = fleet.ships.all()
    copy_fleet(user=owner, fleet=fleet).ships.first().delete()
    for ship in (first, second):
        token = edit("arrange_ship", fleet, ship, action="remove").context["removed"]["token"]
        edit("arrange_ship", fleet, ship, action="dismiss", removal=token)
    kept = [pilot.name for pilot in Pilot.objects.filter(owner=owner)]
    assert sorted(kept) == sorted(ship.pilot.name for ship in EAGLES.stock.fleets[0].ships[1:])


def test_every_edit_raises_the_revision(edit, fleet):
    ship = fleet.ships.first()
    edits = [
        lambda: edit("add_ship", fleet, design=ship.design_id),
        lambda: edit("seat", fleet, ship, role="pilot", who="recruit:ace"),
        *(
            lambda a=a: edit("arrange_ship", fleet, ship, action=a)
            for a in ("copy", "down", "remove")
        ),
    ]
    for revision, change in enumerate(edits, 1):
        change()
        assert fresh(fleet).revision == revision


def test_a_long_roster_is_searched(visit, owner, fleet):
    Pilot.objects.bulk_create(
        Pilot(owner=owner, game="eagles", name=f"Cadet {n}", skill=EAGLES.default_rank)
        for n in range(1200, 1300)
    )
    ship = fleet.ships.last()
    found = visit(owner).get(
        reverse("fleets:find_pilot", args=[fleet.pk, ship.pk]), {"q": "t 1234"}
    )
    assert [view.pilot.name for view in found.context["pilots"]] == ["Cadet 1234"]


def test_a_fleet_built_from_a_design_starts_with_it(visit, owner, fleet):
    design, client = fleet.ships.first().design, visit(owner)
    url = f"{reverse('fleets:new', args=['eagles'])}?design={design.pk}"
    assert url in client.get(design.get_absolute_url()).text
    orders = {field.key: field.default for field in DOCTRINE_FIELDS}
    page = client.post(url, {"name": "Seconds", **orders}, follow=True)
    assert [row.ship.design for row in page.context["rows"]] == [design]
    assert page.context["appraisal"].legal
