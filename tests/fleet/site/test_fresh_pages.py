"""Whatever a process remembers, no page shows an old total or someone else's things."""

import json
import re
from datetime import timedelta
from itertools import pairwise

import pytest
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from battles.engine.core.legality import appraise
from battles.engine.registry import GAMES
from fleet.accounts.models import User
from fleet.collection.army_lists.editions import publish
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import update_design
from fleet.collection.factions.services import update_faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.pinning import move_fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.pilots.services import update_pilot
from fleet.collection.trait_editor.services import keep_trait, update_trait
from fleet.play.simulated.fighting import fight_fleets
from fleet.sharing.services import share
from tests.engine.own_traits.samples import PARLEY
from tests.fleet.collection.army_lists.lists import built, published, toughen

EAGLES = GAMES["eagles"]


def points_beside(reply, thing):
    after_its_name = reply.text.partition("<main")[2].partition(f">{thing}</")[2]
    return int(re.search(r'class="points">(\d+)', after_its_name)[1])


@pytest.fixture
def total(visit, api, owner):
    """What all pages show, which must be what the itemised bills of the bare rows add up to."""

    def shown(fleet):
        pages = ("/", "/fleets/", "/hangar/fleets/", fleet.get_absolute_url())
        seen = {points_beside(visit(owner).get(page), fleet) for page in pages}
        seen |= {points_beside(visit().get(page), fleet) for page in pages[2:]}
        seen.add(api(owner).get(f"/api/v1/fleets/{fleet.pk}/").json()["points"])
        seen.add(api(owner).get("/api/v1/fleets/").json()["results"][0]["points"])
        assert seen == {appraise(EAGLES, Fleet.objects.get(pk=fleet.pk).snapshot()).points}
        return seen.pop()

    return shown


def test_every_edit_reaches_every_total(owner, fleet, total):
    share(user=owner, thing=fleet, visibility="public")
    ship, totals = fleet.ships.first(), [total(fleet)]
    design, pilot = ship.design.snapshot(), ship.crew["pilot"]
    trait = keep_trait(user=owner, game="eagles", content=PARLEY)

    update_design(user=owner, design=ship.design, content=replace(design, traits=(PARLEY,)))
    totals.append(total(fleet))
    update_trait(user=owner, trait=trait, content=replace(PARLEY, surcharge=50))
    totals.append(total(fleet))
    demoted = replace(pilot.snapshot(), skill=EAGLES.ranks[0].key, traits=())
    update_pilot(user=owner, pilot=pilot, content=demoted, status="active")
    totals.append(total(fleet))
    plain = replace(fleet.faction.snapshot(), traits=())
    update_faction(user=owner, faction=fleet.faction, content=plain)
    totals.append(total(fleet))
    Design.objects.filter(pk=ship.design_id).update(weapons=[])  # as the admin can: no revision
    totals.append(total(fleet))
    assert all(before != after for before, after in pairwise(totals))


def test_a_listed_fleet_changes_only_when_it_moves(owner, total):
    edition = published(owner)
    fleet = share(user=owner, thing=built(owner, edition, "Merlin"), visibility="public")
    before = total(fleet)
    toughen(edition)
    newer = publish(user=owner, faction=edition.faction)
    assert total(fleet) == before
    move_fleet(user=owner, fleet=fleet, edition=newer)
    assert total(fleet) > before


def test_the_hangar_follows_a_design(visit, owner, fellow, fleet):
    design = fleet.ships.first().design
    design = update_design(
        user=owner, design=design, content=replace(design.snapshot(), name="Kestrel X")
    )
    share(user=owner, thing=design, visibility="public")
    before = points_beside(visit(fellow).get("/hangar/"), design)
    assert "By owner" in visit(fellow).get("/hangar/").text
    assert "By owner" not in visit(owner).get("/hangar/").text
    Design.objects.filter(pk=design.pk).update(weapons=[])
    User.objects.filter(pk=owner.pk).update(username="renamed")
    after = visit(fellow).get("/hangar/")
    assert points_beside(after, design) < before
    assert "By renamed" in after.text
    share(user=owner, thing=design, visibility="private")
    assert "Kestrel X" not in visit(fellow).get("/hangar/").text


def test_no_one_is_shown_what_was_just_shown_to_another(visit, owner, fellow):
    things = {}
    for user in (owner, fellow):
        stock = EAGLES.stock.fleets[0]
        ship = stock.ships[0]
        pilot = replace(ship.pilot, name=f"Secret-of-{user}")
        ships = (replace(ship, crew=ship.crew | {"pilot": pilot}),)
        fleet = import_fleet(user=user, content=replace(stock, name=pilot.name, ships=ships))
        things[user] = fleet, fight_fleets(user=user, a=fleet, b=fleet, seed=1)
    lists = ["/", "/fleets/", "/battles/", "/pilots/"]
    for user in (owner, fellow, None, owner):
        client = visit(user)
        for page in lists:
            seen = set(re.findall(r"Secret-of-(\w+)", client.get(page).text))
            assert seen == ({user.username} if user else set())
        for holder, theirs in things.items():
            for thing in theirs:
                status = client.get(thing.get_absolute_url()).status_code
                assert status == (200 if user == holder else 404)


def test_taking_a_report_back_hides_it_at_once(visit, owner, fellow, fleet):
    battle = fight_fleets(user=owner, a=fleet, b=fleet, seed=1)
    page = share(user=owner, thing=battle, visibility="public").get_absolute_url()
    assert 'id="sharing"' in visit(owner).get(page).text
    assert 'id="sharing"' not in visit(fellow).get(page).text
    share(user=owner, thing=battle, visibility="private")
    assert [visit(user).get(page).status_code for user in (fellow, None)] == [404, 404]


def test_one_persons_search_is_not_anothers(visit, owner, fellow):
    assert 'value="Zebra"' in visit(owner).get("/hangar/?q=Zebra").text
    assert "Zebra" not in visit(fellow).get("/hangar/").text


@pytest.mark.parametrize("page", ["/designs/", "/hangar/", "/factions/", "/fleets/", "/pilots/"])
def test_a_longer_list_takes_no_more_queries(visit, owner, fleet, page):
    client, counts = visit(owner), []
    for stock in EAGLES.stock.fleets[1:3]:
        share(user=owner, thing=import_fleet(user=owner, content=stock), visibility="public")
        Design.objects.owned_by(owner).update(visibility="public")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(page).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def is_signed_in(client):
    return client.get("/pilots/").status_code == 200


def test_a_session_ends_with_its_time_its_password_or_its_account(visit, owner):
    endings = (
        lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
        lambda: User.objects.update(password="another"),
        lambda: User.objects.update(is_active=False),
    )
    for end in endings:
        owner.refresh_from_db()
        assert is_signed_in(client := visit(owner))
        end()
        assert not is_signed_in(client)


def test_a_session_from_an_earlier_release_goes_on(visit, owner):
    session = (client := visit(owner)).session
    session[BACKEND_SESSION_KEY] = "allauth.account.auth_backends.AuthenticationBackend"
    session.save()
    assert is_signed_in(client)


def test_a_name_stays_text_in_the_story_and_the_replay(visit, owner, fleet):
    pilot, name = fleet.ships.first().crew["pilot"], '</script><!--<b a="'
    content = replace(pilot.snapshot(), name=name)
    update_pilot(user=owner, pilot=pilot, content=content, status="active")
    battle = fight_fleets(user=owner, a=fleet, b=fleet, seed=1)
    page = visit(owner).get(battle.get_absolute_url()).text
    assert "<b a=" not in page
    replay = json.loads(re.search(r'id="replay-data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])
    assert replay["ships"][0]["name"].startswith(name)
