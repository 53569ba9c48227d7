"""A faction is deleted, and its editions are cleared away, while a follower moves to one."""

from django.contrib.messages import get_messages

from battles.engine.core.army_lists.file import write_army
from battles.engine.registry import ARMIES
from fleet.collection.fleets.models import Fleet
from fleet.hosting.housekeeping import prune
from tests.fleet.races.interleaving import DONE, Race, Request, on_postgresql, run
from tests.fleet.races.scenes import RULES, Player

pytestmark = on_postgresql


def published():
    """An author, their public faction, and the ids of its two editions."""
    author, army = Player(), next(army for army in ARMIES if army.game == RULES.key)
    file = write_army(army) | {"aces": []}
    faction = author.does("factions/import", file | {"ships": file["ships"][:1]})["id"]
    author.does(f"factions/{faction}", {"visibility": "public"}, "patch")
    return author, faction, [author.does(f"factions/{faction}/editions")["id"] for _ in range(2)]


def tidying_after(request):
    def send():
        reply = request.send()
        prune()
        return reply

    return Request(send, request.statuses)


def test_a_faction_is_deleted_while_a_fleet_moves_to_its_next_edition():
    def scene():
        (author, faction, (old, new)), follower = published(), Player()
        fleet = follower.does("fleets", {"game": RULES.key, "name": "Wing", "edition": old})["id"]

        def check(one, other):
            moved = any("is built from" in str(said) for said in get_messages(other.wsgi_request))
            assert Fleet.objects.get(pk=fleet).edition_id == (new if moved else old)

        deleting = author.calls(f"factions/{faction}", method="delete", statuses=DONE)
        moving = follower.submits("fleets:new_edition", fleet, edition=new)
        return Race(tidying_after(deleting), moving, check)

    run(scene)


def test_a_faction_is_deleted_while_a_fleet_is_built_from_its_edition():
    def scene():
        (author, faction, (_, edition)), follower = published(), Player()

        def check(one, other):
            assert Fleet.objects.filter(edition=edition).count() == (other.status_code == 201)

        deleting = author.calls(f"factions/{faction}", method="delete", statuses=DONE)
        building = follower.calls("fleets", {"game": RULES.key, "name": "Wing", "edition": edition})
        return Race(tidying_after(deleting), building, check)

    run(scene)
