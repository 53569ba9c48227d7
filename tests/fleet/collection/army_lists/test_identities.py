"""Weapons, own traits and aces are the same things after they are renamed."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.army_lists.identities import identified
from battles.engine.core.army_lists.lists import Ace, ArmyList, Listing
from battles.engine.core.army_lists.refits import Refit
from battles.engine.core.fleet import NO_FACTION, Design, Faction, Pilot, Weapon
from battles.engine.core.fleetfile import write_fleet
from battles.engine.registry import read_army
from fleet.collection.army_lists import writing
from fleet.collection.army_lists.editions import copy_edition, publish
from fleet.collection.fleets.loadouts import set_refit
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.named_pilots import add_ace
from fleet.collection.fleets.pinning import leave_list, move_fleet, plan_move
from fleet.collection.pilots import models as roster
from fleet.collection.trait_editor.services import keep_trait
from fleet.collection.traits.models import OwnTrait
from fleet.exchange.archive.writing import write_archive
from fleet.exchange.restoring import import_and_wait
from tests.engine.own_traits.samples import MIRROR_HULL
from tests.fleet.collection.army_lists.lists import built, fresh, published


def gun(name, power=2, id=""):
    return Weapon(name=name, stats={"arcs": ("fore",), "range": 6, "power": power}, id=id)


POPGUN, LANCE = gun("Popgun"), gun("Lance", 3)
ORIGAMI = Pilot(name="Origami", skill="ace")
CRANE = Design(name="Crane", stats={"speed": 3, "durability": 4, "combat": 2}, weapons=(POPGUN,))
ARMY = read_army(
    write_army(
        ArmyList(
            game="eagles",
            faction=Faction(name="Paper Lancers"),
            ships=(Listing(design=CRANE, weapons=("Lance",), traits=(MIRROR_HULL,)),),
            aces=(Ace(pilot=ORIGAMI),),
            armoury=(POPGUN, LANCE),
        )
    )
)


@pytest.fixture
def edition(owner):
    return published(owner, ARMY)


def refitted(user, edition, **refit):
    fleet = built(user, edition, "Crane")
    set_refit(fleet.ships.get(), Refit(**refit))
    return fresh(fleet)


def weapons_of(fleet):
    return [weapon.name for weapon in fresh(fleet).snapshot().ships[0].design.weapons]


def rename_weapon(edition, old, new):
    faction = edition.faction
    writing.put_weapon(user=faction.owner, faction=faction, weapon=new, old_name=old)


def rewrite_ace(edition, old="Origami", **changes):
    faction, pilot = edition.faction, replace(ARMY.aces[0].pilot, **changes)
    writing.put_ace(user=faction.owner, faction=faction, pilot=pilot, design_ids=[], old_name=old)
    return publish(user=faction.owner, faction=faction)


def with_ace(user, edition):
    add_ace(user=user, fleet=(fleet := built(user, edition)), name=edition.army.aces[0].name)
    return fresh(fleet)


def pilot_of(fleet):
    return fresh(fleet).snapshot().ships[0].pilot


@pytest.mark.parametrize(
    ("old", "new", "identities"),
    [
        ([gun("A")], [gun("B")], ["A"]),
        ([gun("A")], [gun("B", 3)], ["B"]),
        ([gun("A")], [gun("B", 3, id="A")], ["A"]),
        ([gun("B", id="A")], [gun("B", 3)], ["A"]),
        ([gun("B", id="A")], [gun("A", 3), gun("B")], ["A 2", "A"]),
        ([gun("A"), gun("B")], [gun("B", id="A"), gun("A", id="B")], ["A", "B"]),
        ([gun("A"), gun("A")], [gun("Left"), gun("A")], ["A", "A"]),
    ],
)
def test_an_edit_keeps_identities(old, new, identities):
    assert [weapon.identity for weapon in identified(old, new)] == identities


def test_a_weapon_that_was_taken_off_stays_off_when_its_spelling_is_corrected(owner, fleet, api):
    ship = fleet.ships.first()
    url = f"/api/v1/designs/{ship.design_id}/"
    first, *rest = api(owner).get(url).data["weapons"]
    set_refit(ship, Refit(drop_weapons=(first["name"],)))
    before = fresh(fleet).snapshot().ships[0]
    reply = api(owner).patch(url, {"weapons": [first | {"name": "Corrected"}, *rest]})
    assert reply.data["weapons"][0]["id"] == first["name"]
    assert fresh(fleet).snapshot().ships[0] == before
    assert write_fleet(replace(fresh(fleet).snapshot(), faction=NO_FACTION))["version"] == 1


def test_a_follower_keeps_a_swap_through_two_rounds_of_renames(edition, owner, fellow):
    fleet = refitted(fellow, edition, add_weapons=(LANCE,), drop_weapons=("Popgun",))
    rename_weapon(edition, "Popgun", gun("Peashooter", 1))
    rename_weapon(edition, "Lance", gun("Pike", 3))
    publish(user=owner, faction=edition.faction)
    rename_weapon(edition, "Pike", gun("Popgun", 3))
    third = publish(user=owner, faction=edition.faction)
    assert plan_move(fleet, third).changes[-2:] == [
        "Armoury: Popgun is renamed Peashooter and altered.",
        "Armoury: Lance is renamed Popgun.",
    ]
    move_fleet(user=fellow, fleet=fleet, edition=third)
    assert fresh(fleet).snapshot().ships[0].design.weapons == (third.army.armoury[1],)
    assert fresh(fleet).appraisal.problems == ()


def test_a_follower_follows_a_renamed_own_trait(edition, owner, fellow, visit):
    fleet = refitted(fellow, edition, add_traits=(MIRROR_HULL,))
    trait = keep_trait(user=owner, game="eagles", content=MIRROR_HULL)
    form = {"name": "Shiny Hull", "kind": "ship", "when": "always", **dict(MIRROR_HULL.effects)}
    visit(owner).post(trait.get_absolute_url(), form)
    move_fleet(user=fellow, fleet=fleet, edition=publish(user=owner, faction=edition.faction))
    assert fresh(fleet).snapshot().ships[0].design.traits[0].name == "Shiny Hull"
    assert fresh(fleet).appraisal.problems == ()
    visit(owner).post(reverse("traits:new", args=["eagles"]), form | {"name": MIRROR_HULL.name})
    assert len({row.snapshot().key for row in OwnTrait.objects.all()}) == 2


def test_an_ace_in_three_fleets_stays_one_pilot(edition, fellow):
    fleets = [with_ace(fellow, edition) for _ in range(3)]
    pilot = roster.Pilot.objects.get(owner=fellow)
    second = rewrite_ace(edition, name="Kirigami", traits=("lucky",))
    for moved, fleet in enumerate(fleets, 1):
        move_fleet(user=fellow, fleet=fleet, edition=second)
        names = [pilot_of(each).name for each in fleets]
        assert names == ["Kirigami"] * moved + ["Origami"] * (3 - moved)
        assert all(fresh(each).appraisal.legal for each in fleets)
    assert roster.Pilot.objects.get(owner=fellow) == pilot


def test_an_ace_is_the_same_pilot_in_a_new_fleet_of_another_edition(edition, fellow):
    old = with_ace(fellow, edition)
    new = with_ace(fellow, rewrite_ace(edition, name="Kirigami"))
    assert roster.Pilot.objects.filter(owner=fellow).count() == 1
    leave_list(user=fellow, fleet=new)
    assert (pilot_of(old).name, pilot_of(new).name) == ("Origami", "Kirigami")


def test_identities_travel_in_copies_files_and_archives(edition, owner, fellow, stranger):
    assert edition.content["version"] == 1
    swapped = refitted(owner, edition, add_weapons=(LANCE,), drop_weapons=("Popgun",))
    with_ace(owner, edition)
    rename_weapon(edition, "Popgun", gun("Peashooter"))
    second = rewrite_ace(edition, name="Kirigami")
    with_ace(owner, second)
    assert second.content["version"] == 2
    copy = publish(user=stranger, faction=copy_edition(user=stranger, edition=second))
    assert write_army(read_army(copy.content)) == second.content

    write_archive(owner, file := BytesIO())
    assert json.loads(ZipFile(file).read("account.json"))["version"] == 3
    for _ in range(2):
        import_and_wait(user=fellow, data=BytesIO(file.getvalue()))
    theirs = list(Fleet.objects.whole().owned_by(fellow))
    assert [f.snapshot() for f in theirs] == [
        f.snapshot() for f in Fleet.objects.whole().owned_by(owner)
    ]
    move_fleet(user=fellow, fleet=theirs[-1], edition=theirs[0].edition)
    assert weapons_of(theirs[-1]) == weapons_of(swapped) == ["Lance"]


def test_a_stale_offer_does_not_move_a_fleet_back(edition, fellow, visit):
    fleet, second = built(fellow, edition), rewrite_ace(edition, traits=("lucky",))
    move_fleet(user=fellow, fleet=fleet, edition=rewrite_ace(edition))
    url = reverse("fleets:new_edition", args=[fleet.pk])
    reply = visit(fellow).post(url, {"edition": second.pk}, follow=True)
    assert "has moved to edition 3 since" in reply.text
    assert fresh(fleet).edition.number == 3


@pytest.mark.parametrize(("choice", "flag"), [("", ""), ("list", "Paper Lancers")])
def test_a_fleet_leaves_its_list_with_the_faction_chosen(edition, fellow, visit, choice, flag):
    fleet = built(fellow, edition, "Crane")
    orders = {"aggression": "balanced", "target": "best", "withdraw": "never"}
    form = {"name": "Free", "edition": "", "faction": choice, **orders}
    visit(fellow).post(reverse("fleets:edit", args=[fleet.pk]), form)
    assert (fresh(fleet).edition, fresh(fleet).flag.name) == (None, flag)
