"""The builder's refits and offers, for players and for visitors."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from battles.engine.registry import ARMIES
from fleet.accounts.models import User
from fleet.collection.designs.models import Design
from fleet.collection.fleets import visitors
from fleet.collection.fleets.loadouts import Workshop
from fleet.collection.fleets.models import Fleet
from fleet.collection.pilots.models import Pilot
from fleet.hosting.housekeeping import prune
from tests.conftest import PASSWORD
from tests.fleet.collection.army_lists.lists import (
    built,
    fresh,
    largest,
    listed,
    published,
    stock_edition,
)

HTMX = {"HX-Request": "true"}


def post(client, route, fleet, *args, **data):
    return client.post(reverse(f"fleets:{route}", args=[fleet.pk, *args]), data, headers=HTMX)


def as_ticked(ship):
    """What the refit form sends before anything is changed, and each box that could be ticked."""
    shop = Workshop(ship)
    boxes = {"weapons": list(shop.weapons()), "traits": list(shop.traits())}
    for member in shop.crew():
        boxes |= {
            f"rank-{member.pilot.pk}": member.ranks,
            f"talents-{member.pilot.pk}": member.talents,
        }
    return {name: [c.value for c in choices if c.chosen] for name, choices in boxes.items()}, boxes


@pytest.mark.parametrize("army", ARMIES[::3], ids=lambda army: army.game)
def test_each_option_costs_what_was_shown_beside_it_and_makes_no_design(visit, owner, army):
    fleet, client = built(owner, stock_edition(army), *[army.ships[0].name] * 2), visit(owner)
    for kind in range(4):
        ship, before = fleet.ships.all()[0], fleet.appraisal.bills
        data, boxes = as_ticked(ship)
        name = list(boxes)[kind]
        choice = [c for c in boxes[name] if not c.chosen][-1]
        data[name] = [choice.value] if name.startswith("rank") else [*data[name], choice.value]
        assert post(client, "refit", fleet, ship.pk, part=name, **data).status_code == 200
        fleet = fresh(fleet)
        after = fleet.appraisal.bills
        assert (after[0].points - before[0].points, after[1]) == (choice.points, before[1])
    assert Design.objects.owned_by(owner).count() == 1


def test_a_refit_is_copied_and_restored_with_its_ship_and_can_be_taken_off(visit, owner, fleet):
    client, ship, plain = visit(owner), fleet.ships.first(), fresh(fleet).snapshot().ships[0]
    data, boxes = as_ticked(ship)
    post(client, "refit", fleet, ship.pk, part="weapons", weapons=boxes["weapons"][-1].value)
    post(client, "refit", fleet, ship.pk, part="traits", traits="jammer")
    post(client, "arrange_ship", fleet, ship.pk, action="copy")
    removed = post(client, "arrange_ship", fleet, ship.pk, action="remove").context["removed"]
    post(client, "arrange_ship", fleet, ship.pk, action="restore", removal=removed["token"])
    one, other, *_ = fresh(fleet).snapshot().ships
    assert one.design == other.design
    assert (one.design.traits, one.design.weapons[0].name) == (
        ("jammer",),
        boxes["weapons"][-1].name,
    )
    for part in ("weapons", "traits"):
        post(client, "refit", fleet, ship.pk, part=part, **data)
    assert (fresh(fleet).snapshot().ships[0], fleet.ships.first().refit) == (plain, {})


def test_a_refit_from_an_old_page_changes_only_the_part_that_was_touched(visit, owner, fleet):
    client, ship = visit(owner), fleet.ships.first()
    (old_page, _), rank = as_ticked(ship), f"rank-{ship.crew['pilot'].pk}"
    assert old_page[rank] != ["rookie"]
    for part, ticked in ((rank, "rookie"), ("traits", "jammer"), ("weapons", [])):
        post(client, "refit", fleet, ship.pk, part=part, **old_page | {part: ticked})
    flown = fresh(fleet).snapshot().ships[0]
    assert flown.crew["pilot"].skill == "rookie"
    assert (flown.design.traits, flown.design.weapons) == (("jammer",), ())


def test_training_a_pilot_who_has_left_the_ship_is_refused(visit, owner, fleet):
    ship, other, *_ = fleet.ships.all()
    rank = f"rank-{other.crew['pilot'].pk}"
    reply = post(visit(owner), "refit", fleet, ship.pk, part=rank, **{rank: "rookie"})
    assert (reply.status_code, "cannot be trained aboard" in reply.text) == (400, True)


@pytest.mark.parametrize("wrong", [{"traits": "armoured"}, {"weapons": "nothing-1"}])
def test_a_listed_ship_is_refused_what_is_not_among_its_options(visit, owner, wrong):
    fleet = built(owner, stock_edition(), "Merlin")
    reply = post(visit(owner), "refit", fleet, fleet.ships.first().pk, part=[*wrong], **wrong)
    assert (reply.status_code, "not on offer" in reply.text) == (400, True)
    assert fresh(fleet).snapshot() == fleet.snapshot()


def test_only_the_lists_ships_are_offered_with_how_many_are_left(visit, owner, fleet):
    page = visit(owner).get(built(owner, stock_edition(), "Swift", "Pelican").get_absolute_url())
    assert {offer.name: offer.left for offer in page.context["offers"]} == {
        "Merlin": "1 needed",
        "Swift": "1 left",
        "Heron": "2 left",
        "Pelican": "none left",
        "Wren": "3 left",
    }


def test_a_reply_stays_small_with_the_largest_list_and_fleet(visit, owner):
    army = largest(ARMIES[-3])
    fleet = built(
        owner, published(owner, army), *(ship.name for ship in army.ships[:50]), points_limit=None
    )
    ship = fleet.ships.all()[4]
    reply = post(visit(owner), "refit", fleet, ship.pk, part="traits", **as_ticked(ship)[0])
    assert (reply.status_code, len(reply.content) < 100_000) == (200, True)


def start(client):
    edition = stock_edition()
    data = {"name": "Sketch", "edition": edition.pk, "aggression": "balanced", "target": "best"}
    reply = client.post(reverse("fleets:new", args=["eagles"]), data | {"withdraw": "never"})
    if reply.status_code != 302:
        return reply
    fleet = Fleet.objects.first()
    post(client, "add_ship", fleet, design=listed(edition, "Merlin"), skill="veteran")
    return fresh(fleet)


def test_a_visitor_builds_prints_and_shares_and_no_other_can_edit(visit):
    client, other = visit(), visit()
    fleet, _ = start(client), start(other)
    assert fleet.appraisal.legal
    assert client.get(fleet.get_absolute_url()).context["editable"]
    assert other.get(fleet.get_absolute_url()).status_code == 404
    page = other.get(fleet.share_url)
    assert (page.context["editable"], "a visitor" in page.text) == (False, True)
    assert (
        post(other, "arrange_ship", fleet, fleet.ships.first().pk, action="remove").status_code
        == 404
    )
    pdf = client.get(reverse("cards:fleet_pdf", args=[fleet.pk]) + fleet.key_query)
    assert pdf.content.startswith(b"%PDF")
    assert client.get(reverse("accounts:home")).status_code == 302


@pytest.mark.parametrize("route", ["account_signup", "account_login"])
def test_signing_up_or_in_keeps_the_fleet_and_its_link(visit, owner, route):
    client = visit()
    fleet = start(client)
    data = {"username": "newcomer", "login": "owner"}
    client.post(
        reverse(route), data | dict.fromkeys(("password", "password1", "password2"), PASSWORD)
    )
    kept, user = fresh(fleet), User.objects.last()
    assert (kept.snapshot(), kept.share_url) == (fleet.snapshot(), fleet.share_url)
    assert not any(each.is_placeholder for each in User.objects.all())
    ship = kept.ships.get()
    assert {kept.owner, ship.design.owner, ship.crew["pilot"].owner} == {user}


def test_what_a_visitor_stores_is_bounded_and_goes_when_abandoned(visit, monkeypatch):
    monkeypatch.setattr(visitors, "MOST_FLEETS", 1)
    monkeypatch.setattr(visitors, "SPARES", 1)
    client = visit()
    client.get(reverse("fleets:list"))
    assert not User.objects.exists()
    fleet = start(client)
    assert "Without an account you can keep 1" in start(client).text
    for _ in range(5):
        post(client, "seat", fleet, fleet.ships.first().pk, role="pilot", who="recruit:ace")
    assert Pilot.objects.exclude(owner=None).count() == 3
    prune()
    assert User.objects.update(last_login=timezone.now() - timedelta(days=31)) == 1
    prune()
    assert not any(m.objects.exclude(owner=None).exists() for m in (Fleet, Design, Pilot))
