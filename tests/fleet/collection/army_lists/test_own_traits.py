"""Lists whose options and aces have traits of their author's own."""

import pytest
from msgspec.structs import replace

from battles.engine.core.army_lists.lists import Ace
from battles.engine.core.army_lists.refits import Refit
from battles.engine.core.fleet import Pilot
from battles.engine.core.own_traits.holding import held
from fleet.collection.army_lists.editions import is_published, publish
from fleet.collection.fleets.loadouts import set_refit
from fleet.collection.fleets.named_pilots import add_ace
from fleet.collection.fleets.pinning import move_fleet, plan_move
from fleet.collection.pilots.services import update_pilot
from fleet.collection.trait_editor.services import keep_trait, update_trait
from tests.engine.own_traits.samples import MIRROR_HULL, own
from tests.fleet.collection.army_lists.lists import LANCERS, built, draft_of, fresh, published

COOL_HEAD = own("talent", name="Cool Head", defence=1)


def offering(*traits):
    merlin = replace(LANCERS.ships[0], traits=traits)
    ace = Ace(pilot=Pilot(name="Origami", skill="ace", traits=(COOL_HEAD,)))
    return replace(LANCERS, ships=(merlin,), aces=(ace,))


@pytest.fixture
def edition(owner):
    return published(owner, offering(MIRROR_HULL))


def with_every_trait(user, edition):
    fleet = built(user, edition, "Merlin", points_limit=None)
    ship = fleet.ships.get()
    set_refit(ship, Refit(add_traits=(MIRROR_HULL,)))
    pilot = ship.crew["pilot"]
    trained = replace(pilot.snapshot(), skill="ace", traits=(COOL_HEAD,))
    update_pilot(user=user, pilot=pilot, content=trained, status=pilot.status)
    add_ace(user=user, fleet=fleet, name="Origami")
    return fresh(fleet)


@pytest.mark.parametrize("builder", ["owner", "fellow"])
def test_a_rewritten_trait_reaches_a_fleet_when_it_moves_and_not_before(
    request, edition, owner, builder
):
    fleet = with_every_trait(user := request.getfixturevalue(builder), edition)
    before, rewritten = fleet.snapshot(), []
    for old in (MIRROR_HULL, COOL_HEAD):
        rewritten.append(new := replace(old, effects=(("attack", 1),)))
        trait = keep_trait(user=owner, game="eagles", content=old)
        update_trait(user=owner, trait=trait, content=new)
    second = publish(user=owner, faction=edition.faction)
    assert (fresh(fleet).snapshot(), fresh(fleet).appraisal.problems) == (before, ())

    shown = plan_move(fresh(fleet), second).appraisal
    move_fleet(user=user, fleet=fleet, edition=second)
    assert (fresh(fleet).appraisal, shown.problems) == (shown, ())
    assert held(fresh(fleet).snapshot().ships) == sorted(rewritten)


def test_two_traits_with_one_key_leave_nothing_to_publish(owner):
    edition = published(owner, offering(MIRROR_HULL, replace(MIRROR_HULL, flavour="Polished.")))
    assert is_published(draft_of(edition), edition)


def test_a_bot_takes_an_option_by_its_key_alone(api, edition, fellow):
    bot, url = api(fellow), f"/api/v1/fleets/{built(fellow, edition, 'Merlin').pk}/"
    [ship] = bot.get(url).data["ships"]
    fleet = bot.patch(url, {"ships": [ship | {"refit": {"add_traits": [MIRROR_HULL.key]}}]}).data
    assert (fleet["problems"], fleet["own_traits"][0]["name"]) == ((), "Mirror Hull")
    assert bot.put(url, fleet).data == fleet | {"revision": fleet["revision"] + 1}
