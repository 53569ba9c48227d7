from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.urls import get_resolver

from battles.engine.registry import MATCHUPS
from fleet.hosting import limits
from fleet.hosting.limits import LIMITS, Limit
from fleet.hosting.models import Tally
from fleet.hosting.throttles import client_address, count
from tests.conftest import PASSWORD

WATCH = f"/battles/watch/{next(iter(MATCHUPS))}/?seed=1"
NAMED = {name for limit in LIMITS for name in limit.posts + limit.any_request}
NAMED |= {*limits._HEAVY_READS, *limits._HEAVY_WRITES, *limits._IMPORT_FORMS}


@pytest.fixture(autouse=True)
def _limits_on(settings):
    settings.RATE_SCALE = 1


@pytest.fixture
def one_each(settings):
    settings.RATE_SCALE = 1e-6


def sign_in(client, name, password="wrong", address="192.0.2.1"):
    body = {"login": name, "password": password}
    return client.post("/accounts/login/", body, REMOTE_ADDR=address).status_code


@pytest.mark.parametrize("name", sorted(NAMED))
def test_each_limited_route_exists(name):
    *namespaces, route = name.split(":")
    resolver = get_resolver()
    for namespace in namespaces:
        resolver = resolver.namespace_dict[namespace][1]
    assert route in resolver.reverse_dict


def test_no_two_limits_share_a_count():
    assert len({(limit.what, limit.per) for limit in LIMITS}) == len(LIMITS)


def test_guessing_a_password_is_stopped_however_the_name_is_spelt(visit, owner, fellow):
    guesser = visit()
    assert {sign_in(guesser, name) for name in ["owner", " OWNER "] * 5} == {200}
    assert sign_in(guesser, "Owner", PASSWORD) == 429
    assert sign_in(visit(), "fellow", PASSWORD) == 302
    assert sign_in(visit(), "owner", PASSWORD, "192.0.2.2") == 302


def test_guessing_from_many_addresses_is_stopped_too(visit, owner, settings):
    settings.RATE_SCALE = 0.1
    replies = [sign_in(visit(), "owner", address=f"192.0.2.{n}") for n in range(6)]
    assert replies == [200] * 5 + [429]


def test_only_the_right_password_clears_the_count(visit, owner, stranger):
    for _ in range(2):
        assert {sign_in(visit(), "owner") for _ in range(9)} == {200}
        assert sign_in(visit(), "owner", PASSWORD) == 302
    signed_in = visit(stranger)
    assert [sign_in(signed_in, "owner") for _ in range(11)][-1] == 429


def test_the_admins_sign_in_shares_the_count(visit, owner, one_each):
    sign_in(visit(), "owner", address="192.0.2.9")
    assert visit().post("/admin/login/", {"username": "owner", "password": "x"}).status_code == 429


def sign_up(client, name, again=PASSWORD, **options):
    body = {"username": name, "password1": PASSWORD, "password2": again}
    return client.post("/accounts/signup/", body, **options).status_code


def test_a_club_behind_one_address_all_get_in_though_each_fails_the_form_twice(visit):
    for number in range(30):
        tries = [sign_up(visit(), f"player{number}", again) for again in ("a", "b", PASSWORD)]
        assert tries == [200, 200, 302]


@pytest.mark.parametrize("headers", [{}, {"X-Requested-With": "XMLHttpRequest"}])
def test_accounts_that_are_made_still_count(visit, settings, headers):
    settings.RATE_SCALE = 2 / 60
    refused = [sign_up(visit(), f"player{n}", headers=headers) == 429 for n in range(3)]
    assert refused == [False, False, True]


def test_a_refusal_says_when_to_return_and_the_page_itself_stays_open(visit, one_each):
    visit().post("/accounts/signup/")
    reply = visit().post("/accounts/signup/")
    assert reply.status_code == 429
    assert 800 < int(reply["Retry-After"]) <= 900
    assert "too many attempts to sign up. Try again in 15 minutes." in reply.text
    assert visit().get("/accounts/signup/").status_code == 200


def test_the_allowance_returns_when_its_spell_ends(db):
    limit = Limit("pings", 2, 60)
    assert [count(limit, "me") > 0 for _ in range(3)] == [False, False, True]
    Tally.objects.update(ends=0)
    assert [count(limit, "me") > 0 for _ in range(3)] == [False, False, True]


def test_the_api_counts_by_user_whichever_token_is_used(api, owner, fellow, one_each):
    assert api(owner).post("/api/v1/forecasts/", {}).status_code == 400
    reply = api(owner).post("/api/v1/forecasts/", {})
    assert (reply.status_code, list(reply.json())) == (429, ["detail", "problems"])
    assert api(fellow).post("/api/v1/forecasts/", {}).status_code == 400
    assert api(owner).get("/api/v1/forecasts/").status_code == 200


def test_watching_counts_by_address_for_visitors_and_by_user_otherwise(visit, owner, one_each):
    assert [visit().get(WATCH).status_code for _ in range(2)] == [200, 429]
    assert visit().get(WATCH, REMOTE_ADDR="192.0.2.2").status_code == 200
    assert visit(owner).get(WATCH).status_code == 200


def test_a_bot_may_fight_a_hundred_battles_in_a_minute(api, owner):
    client = api(owner)
    assert {client.post("/api/v1/battles/", {}).status_code for _ in range(100)} == {400}


def test_simultaneous_requests_get_exactly_the_allowance(transactional_db):
    def knock(_):
        waits = [count(Limit("pings", 25, 60), "me") for _ in range(10)]
        connection.close()
        return waits.count(0)

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(knock, range(8))) == 25


def test_reading_goes_on_when_nothing_can_be_counted(visit, owner, monkeypatch):
    def full(*args):
        raise OperationalError("disk full")

    monkeypatch.setattr("fleet.hosting.throttles.count", full)
    assert visit().get(WATCH).status_code == 200
    assert sign_in(Client(raise_request_exception=False), "owner") == 503


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "expected"),
    [
        (0, "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        (1, "127.0.0.1", "203.0.113.5, 198.51.100.7", "198.51.100.7"),
        (2, "127.0.0.1", "203.0.113.5, 198.51.100.7", "203.0.113.5"),
        (2, "127.0.0.1", "198.51.100.7", "127.0.0.1"),
        (1, "127.0.0.1", "", "127.0.0.1"),
        (0, "2001:db8::5:6", "", "2001:db8::/64"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_only_our_own_proxies_are_believed(rf, settings, proxies, peer, forwarded, expected):
    settings.TRUSTED_PROXIES = proxies
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert client_address(request) == expected
