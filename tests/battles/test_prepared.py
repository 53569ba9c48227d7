from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connections
from django.template import Context, Template
from django.urls import NoReverseMatch, reverse

from battles.links import link
from battles.prepared import prepared
from fleet.accounts.models import User
from fleet.collection.fleets.models import Fleet


@prepared
def named(names):
    return User.objects.filter(username__in=names).order_by("username")


@prepared
def fleets_of(user, game):
    fleets = Fleet.objects.owned_by(user)
    return fleets.filter(game=game) if game else fleets


def test_each_call_gets_its_own_rows_as_they_now_stand(owner, fellow, fleet):
    assert fleets_of(owner, "eagles") == fleets_of(owner, "") == [fleet]
    assert fleets_of(fellow, "eagles") == fleets_of(owner, "galactica") == []
    assert fleets_of(AnonymousUser(), "eagles") == []
    Fleet.objects.filter(pk=fleet.pk).update(name="Renamed")
    (again,) = fleets_of(owner, "eagles")
    assert (again.name, again.created, again.doctrine) == ("Renamed", fleet.created, fleet.doctrine)


@pytest.mark.parametrize("length", [0, 1, 2, 3, 5, 8, 9])
def test_a_list_may_be_of_any_length(db, length):
    names = [f"{n}%s'" for n in range(10)]
    User.objects.bulk_create(User(username=name) for name in names)
    assert [user.username for user in named(names[:length])] == names[:length]


def test_rows_know_the_real_parent(fleet):
    ships = prepared(lambda fleet: fleet.ships.all())(fleet)
    assert ships
    assert all(ship.fleet is fleet for ship in ships)


def test_an_argument_that_cannot_be_replaced_is_refused(owner):
    with pytest.raises(TypeError, match="exact"):
        prepared(lambda words: User.objects.filter(username__contains=words))("own")
    with pytest.raises(TypeError, match="exact"):
        prepared(lambda most: User.objects.all()[:most])(3)
    with pytest.raises(User.DoesNotExist):
        prepared(lambda user: User.objects.filter(username=user.username))(owner)


def test_threads_never_get_each_others_rows(db):
    names = list(Fleet.objects.stock().values_list("name", flat=True)[:4])
    called = prepared(lambda name: Fleet.objects.stock().filter(name=name))

    def ask(name):
        try:
            return {fleet.name for _ in range(100) for fleet in called(name)}
        finally:
            connections.close_all()

    assert names
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, names)) == [{name} for name in names]


@pytest.mark.parametrize(
    "route",
    [
        ("home",),
        ("sharing:bay", "fleets"),
        ("fleets:seat", "a" * 12, "a" * 12),
        ("fleets:seat", "a" * 12, "b" * 12),
        ("fleets:seat", "c" * 12, "a" * 12),
        ("exchange:export", "a" * 12, "csv"),
    ],
)
def test_a_link_is_what_reverse_gives(route):
    assert link(*route) == reverse(route[0], args=route[1:])


def test_the_url_tag_still_refuses_what_is_no_id():
    with pytest.raises(NoReverseMatch):
        Template("{% url 'fleets:detail' pk %}").render(Context({"pk": "<b>"}))
    assert Template("{% url 'nowhere' as found %}[{{ found }}]").render(Context()) == "[]"
