import pytest
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.registry import ARMIES
from fleet.accounts.services import delete_account
from fleet.collection.army_lists import stock, writing
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.editions import publish
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.services import update_design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.named_pilots import add_ace
from fleet.collection.fleets.pinning import move_fleet, newer_edition, plan_move
from fleet.collection.fleets.stock import install_stock
from fleet.collection.pictures.uploads import reencode
from fleet.collection.things import delete_thing
from fleet.hosting.housekeeping import prune
from fleet.sharing.services import copy, share
from tests.fleet.collection.army_lists.lists import (
    LANCERS,
    WARDENS,
    built,
    draft_of,
    fresh,
    listed,
    published,
    stock_edition,
    toughen,
)
from tests.forms import picture_file


@pytest.fixture
def edition(owner):
    return published(owner)


def again(edition):
    return publish(user=edition.faction.owner, faction=edition.faction)


@pytest.mark.parametrize("builder", ["owner", "fellow"])
def test_a_fleet_changes_only_when_it_is_moved_and_then_as_it_was_shown(request, edition, builder):
    user = request.getfixturevalue(builder)
    fleet = built(user, edition, "Merlin", "Swift")
    before = fleet.snapshot()
    toughen(edition)
    swift = listed(edition, "Swift")
    writing.unlist_ship(user=edition.faction.owner, faction=edition.faction, design_id=swift)
    second = again(edition)
    fleet = fresh(fleet)
    assert (fleet.snapshot(), fleet.appraisal.legal, newer_edition(fleet)) == (before, True, second)

    move = plan_move(fleet, second)
    assert move.changes[0].startswith("Merlin: durability 4 becomes 5; costs ")
    assert move.changes[1:] == ["Swift is withdrawn."]
    assert move.appraisal.points > fleet.appraisal.points
    move_fleet(user=user, fleet=fleet, edition=second)
    fleet = fresh(fleet)
    assert fleet.appraisal == move.appraisal
    assert fleet.appraisal.problems == ("Ship 2 (Swift): It is not a ship of Paper Lancers.",)
    assert (fleet.snapshot().ships[1], newer_edition(fleet)) == (before.ships[1], None)


def test_an_ace_moves_with_one_fleet_and_stays_with_the_other(edition, owner, fellow):
    fleets = [built(fellow, edition, "Merlin") for _ in range(2)]
    ace = LANCERS.aces[1]
    for fleet in fleets:
        add_ace(user=fellow, fleet=fleet, name=ace.name)
    with pytest.raises(BadInput, match="only once"):
        add_ace(user=fellow, fleet=fleets[0], name=ace.name)
    promoted = replace(ace.pilot, skill="ace")
    writing.put_ace(
        user=owner, faction=edition.faction, pilot=promoted, design_ids=[], old_name=ace.name
    )
    move_fleet(user=fellow, fleet=fleets[0], edition=again(edition))
    assert [fresh(fleet).snapshot().ships[1].pilot for fleet in fleets] == [promoted, ace.pilot]
    assert all(fresh(fleet).appraisal.legal for fleet in fleets)


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda faction: share(user=faction.owner, thing=faction, visibility="private"),
        lambda faction: Faction.objects.filter(pk=faction.pk).update(hidden=True),
        lambda faction: delete_thing(user=faction.owner, thing=faction),
        lambda faction: delete_account(user=faction.owner),
    ],
    ids=["private", "hidden", "deleted", "account closed"],
)
def test_withdrawing_a_faction_breaks_no_fleet(edition, fellow, stranger, visit, withdraw):
    fleet = built(fellow, edition, "Merlin")
    before = fleet.snapshot()
    again(edition)
    withdraw(edition.faction)
    prune()
    fleet = fresh(fleet)
    assert (fleet.snapshot(), fleet.appraisal.legal, newer_edition(fleet)) == (before, True, None)
    assert visit(fellow).get(edition.get_absolute_url()).status_code == 200
    assert visit(stranger).get(edition.get_absolute_url()).status_code == 404


def test_an_edition_goes_once_its_faction_and_its_last_fleet_have(edition, owner, fellow):
    fleet = built(fellow, edition)
    delete_thing(user=owner, thing=edition.faction)
    delete_thing(user=fellow, thing=fleet)
    prune()
    assert Edition.objects.count() == len(ARMIES)


def test_a_revoked_link_brings_no_more_editions(owner, fellow):
    edition = published(owner, visibility="unlisted")
    fleet = built(fellow, edition, key=edition.faction.share_key)
    assert again(edition) == newer_edition(fleet)
    share(user=owner, thing=edition.faction, visibility="unlisted", new_link=True)
    assert newer_edition(fleet) is None


def test_a_second_tap_publishes_nothing(edition, owner):
    numbers = [publish(user=owner, faction=edition.faction, number=2).number for _ in range(2)]
    assert numbers == [2, 2]


def test_a_copy_has_the_whole_published_list_with_its_pictures(edition, owner, fellow):
    design = draft_of(edition).designs[0]
    design = update_design(
        user=owner, design=design, content=design.snapshot(), picture=reencode(picture_file())
    )
    again(edition)
    toughen(edition)
    mine = copy(user=fellow, thing=edition.faction)
    draft = read_draft(mine)
    assert (draft.army, mine.credit) == (LANCERS, "Paper Lancers by owner")
    assert {design.owner for design in draft.designs} == {fellow}
    assert draft.designs[0].picture_bytes() == design.picture_bytes()


def test_a_copy_of_a_fleet_costs_the_same_and_opens_no_private_list(edition, owner, fellow):
    fleet = built(owner, edition, "Merlin", "Heron")
    toughen(edition)
    assert copy(user=fellow, thing=fleet).edition == edition
    fellow_fleets = Edition.objects.get(pk=edition.pk).fleets.filter(owner=fellow)
    fellow_fleets.delete()
    share(user=owner, thing=edition.faction, visibility="private")
    free = fresh(copy(user=fellow, thing=fleet))
    assert (free.edition, free.snapshot()) == (None, fleet.snapshot())


def test_a_changed_armoury_weapon_reaches_the_designs_and_options_that_have_it(edition, owner):
    old, design = LANCERS.armoury[0], draft_of(edition).designs[1]
    update_design(user=owner, design=design, content=replace(design.snapshot(), weapons=(old,)))
    new = replace(old, name="Longer cannon", stats=old.stats | {"range": 21})
    writing.put_weapon(user=owner, faction=edition.faction, weapon=new, old_name=old.name)
    merlin, swift, *_ = draft_of(edition).army.ships
    assert (merlin.weapons[0], swift.design.weapons) == (new.name, (new,))


def test_a_deleted_design_leaves_the_draft_and_not_the_edition(edition, owner):
    delete_thing(user=owner, thing=draft_of(edition).designs[0])
    assert draft_of(edition).army.aces[0].ships == ("Heron",)
    assert Edition.objects.get(pk=edition.pk).army == LANCERS


def test_an_upgrade_adds_an_edition_of_a_stock_list_only_if_it_changed(fellow, monkeypatch):
    fleet = built(fellow, stock_edition(), "Merlin")
    install_stock()
    assert (Edition.objects.count(), newer_edition(fresh(fleet))) == (len(ARMIES), None)
    monkeypatch.setattr(stock, "ARMIES", [replace(WARDENS, aces=())])
    install_stock()
    assert fresh(fleet).edition.army == WARDENS
    assert newer_edition(fresh(fleet)).number == 2
