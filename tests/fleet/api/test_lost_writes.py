"""No write undoes another, whether they come one after the other or at the same moment."""

import io
import json
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.parse import urlencode

import pytest
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.http import Http404
from django.test import RequestFactory

from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import write_fleet
from battles.engine.registry import GAMES
from fleet.accounts.models import issue_token
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import copy_design
from fleet.collection.factions.services import copy_faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import create_fleet
from fleet.collection.fleets.ships import add_ship, copy_ship
from fleet.collection.pilots.models import Pilot
from fleet.collection.things import delete_thing
from fleet.hosting.chunked import with_measured_bodies
from fleet.sharing.services import share

parallel = pytest.mark.django_db(transaction=True)


def at_once(*jobs):
    """Run each on a connection of its own. Returns their results, with a refusal as its error."""
    start = Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            start.wait()
            return job()
        except (BadInput, Http404) as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def address(fleet):
    return f"/api/v1/fleets/{fleet.pk}/"


def ship_ids(fleet):
    return list(fleet.ships.values_list("pk", flat=True))


EDITS = {
    "ship": lambda user, fleet: copy_ship(user=user, fleet=fleet, ship_id=ship_ids(fleet)[0]),
    "sharing": lambda user, fleet: share(user=user, thing=fleet, visibility="public"),
    "pilot": lambda user, fleet: delete_thing(user=user, thing=fleet.seats.first().pilot),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_old_reply_cannot_be_put_over_an_edit(api, owner, fleet, edit):
    client = api(owner)
    old = client.get(address(fleet)).json()
    EDITS[edit](owner, fleet)
    edited = client.get(address(fleet)).json()
    refusal = client.put(address(fleet), old)
    assert (refusal.status_code, "changed elsewhere" in refusal.text) == (400, True)
    assert client.get(address(fleet)).json() == edited


def test_ships_that_stay_keep_their_ids(api, owner, fleet):
    client, ids = api(owner), ship_ids(fleet)
    ships = client.patch(address(fleet), {"visibility": "public"}).json()["ships"]
    assert ship_ids(fleet) == ids
    client.patch(address(fleet), {"ships": [ships[3], ships[2], ships[0] | {"crew": {}}]})
    assert ship_ids(fleet) == [ids[3], ids[2], ids[0]]


def test_a_campaign_is_shared_as_a_fleet_is(api, organiser, stranger):
    body = {"name": "Open", "game": "eagles", "format": "ladder"}
    url = f"/api/v1/campaigns/{api(organiser).post('/api/v1/campaigns/', body).json()['id']}/"
    assert api(stranger).get(url).status_code == 404
    assert api(organiser).patch(url, {"visibility": "public"}).json()["visibility"] == "public"
    assert api(stranger).get(url).status_code == 200
    assert "?key=" in api(organiser).patch(url, {"visibility": "unlisted"}).json()["url"]


@pytest.mark.parametrize("field", ["game", "format", "visibility"])
def test_a_lone_surrogate_in_a_choice_is_refused(api, owner, field):
    body = json.dumps({"name": "Open", "game": "eagles", "format": "ladder", field: "\ud800"})
    reply = api(owner).post("/api/v1/campaigns/", body, content_type="application/json")
    assert reply.status_code == 400


@pytest.mark.parametrize("date", ["0001-01-01 00:00+23:00", "9999-12-31 23:59-23:00"])
def test_a_cursor_with_an_extreme_date_is_refused(api, owner, date):
    cursor = b64encode(urlencode({"p": date}).encode()).decode()
    assert api(owner).get("/api/v1/fleets/", {"cursor": cursor}).status_code == 400


@parallel
def test_a_body_of_no_stated_length_is_read_up_to_the_limit(settings, owner, fleet):
    settings.MAX_BODY_BYTES = 100
    site, statuses = with_measured_bodies(get_wsgi_application()), []
    headers = {"Authorization": f"Token {issue_token(user=owner, label='Bot')}"}
    for body in (b'{"name": "Chunked"}', b'{"name": "Too long"}' + b" " * 100):
        environ = RequestFactory().patch(address(fleet), headers=headers).environ
        environ.update({"wsgi.input": io.BytesIO(body), "CONTENT_TYPE": "application/json"})
        site(environ, lambda status, headers: statuses.append(status[:3])).close()
    assert (statuses, Fleet.objects.get(pk=fleet.pk).name) == (["200", "400"], "Chunked")


@parallel
def test_patches_of_different_fields_and_a_builders_edit_all_hold(api, owner, fleet):
    one, two, first = api(owner), api(owner), ship_ids(fleet)[0]
    for n in range(1, 4):
        at_once(
            lambda n=n: one.patch(address(fleet), {"name": f"Wing {n}"}),
            lambda n=n: two.patch(address(fleet), {"points_limit": n}),
            lambda: copy_ship(user=owner, fleet=fleet, ship_id=first),
        )
        now = Fleet.objects.get(pk=fleet.pk)
        assert (now.name, now.points_limit, now.ships.count()) == (f"Wing {n}", n, 4 + n)
        assert now.revision == 3 * n


@parallel
def test_of_two_puts_of_one_revision_only_one_is_taken(api, owner, fleet):
    clients = [api(owner), api(owner)]
    old = clients[0].get(address(fleet)).json()
    replies = at_once(*(lambda c=c: c.put(address(fleet), old) for c in clients))
    assert sorted(reply.status_code for reply in replies) == [200, 400]


@parallel
def test_one_fleet_imported_three_times_at_once_shares_its_designs_and_pilots(api, owner):
    file, clients = write_fleet(GAMES["eagles"].stock.fleets[0]), [api(owner) for _ in range(3)]
    replies = at_once(*(lambda c=c: c.post("/api/v1/fleets/import/", file) for c in clients))
    assert [reply.status_code for reply in replies] == [201] * 3
    designs = {ship["design"]["name"] for ship in file["ships"]}
    assert Design.objects.filter(owner=owner).count() == len(designs)
    assert Pilot.objects.filter(owner=owner).count() == len(file["ships"])


@parallel
@pytest.mark.parametrize("kind", ["design", "faction"])
def test_of_deleting_a_thing_and_using_it_one_is_refused(owner, fleet, kind):
    def spare():
        if kind == "design":
            return copy_design(user=owner, design=fleet.ships.first().design)
        return copy_faction(user=owner, faction=fleet.faction)

    def use(thing):
        if kind == "design":
            return add_ship(user=owner, fleet=fleet, design=thing)
        return create_fleet(user=owner, game="eagles", name="Second", faction=thing)

    for thing in [spare() for _ in range(4)]:
        results = at_once(lambda t=thing: use(t), lambda t=thing: delete_thing(user=owner, thing=t))
        assert sum(isinstance(result, Exception) for result in results) == 1
    delete_thing(user=owner, thing=(gone := spare()))
    with pytest.raises(Http404):
        use(gone)
