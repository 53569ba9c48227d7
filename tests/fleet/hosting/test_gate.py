import errno
import sqlite3

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError, connection
from django.template.loader import render_to_string
from django.test import Client

from fleet.accounts.models import Token
from fleet.hosting.outages import DATABASE_LOST, DISK_FULL, outage
from fleet.hosting.sqlite.base import DatabaseWrapper


def lost(*args, **kwargs):
    raise OperationalError("connection refused by db.internal")


@pytest.fixture
def sqlite(tmp_path, django_db_blocker):
    """A connection of our own, to a file of our own."""
    config = {**connection.settings_dict, "NAME": tmp_path / "db", "OPTIONS": {}}
    database = DatabaseWrapper({**config, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True})
    with django_db_blocker.unblock():
        database.cursor().execute("CREATE TABLE log (line)")
        yield database
        database.close()


def test_healthz_answers_under_any_name_and_without_tls(visit, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert visit().get("/healthz", headers={"Host": "10.1.2.3:8000"}).status_code == 200
    assert visit().get("/accounts/login/").status_code == 301


def test_an_unknown_name_is_refused_with_the_remedy(visit):
    reply = visit().get("/accounts/login/", headers={"Host": "elsewhere.example"})
    assert reply.status_code == 400
    assert "READYROOM_HOSTS" in reply.text


@pytest.mark.parametrize("path", ["/accounts/signup/", "/api/v1/forecasts/"])
def test_an_oversized_body_is_refused_unread(visit, settings, path):
    size = str(settings.MAX_BODY_BYTES + 1)
    reply = visit().post(path, b"", "application/json", CONTENT_LENGTH=size)
    assert reply.status_code == 400
    assert "too large" in reply.text


def test_a_lost_database_is_a_503_that_names_no_machine(visit, owner, api):
    page, client = visit(owner), api(owner)
    with connection.execute_wrapper(lost):
        replies = [
            page.get("/accounts/"),
            page.get("/accounts/", headers={"HX-Request": "true"}),
            client.get("/api/v1/forecasts/"),
        ]
    kinds = [reply["Content-Type"].split(";")[0] for reply in replies]
    assert kinds == ["text/html", "text/plain", "application/json"]
    for reply in replies:
        assert (reply.status_code, reply["Retry-After"]) == (503, "10")
        assert DATABASE_LOST in reply.text
        assert "db.internal" not in reply.text
    assert page.get("/accounts/").status_code == 200


def test_an_outage_while_the_session_is_saved_is_a_503_too(owner, monkeypatch, settings):
    client = Client(raise_request_exception=False)
    client.force_login(owner)
    settings.SESSION_SAVE_EVERY_REQUEST = True
    monkeypatch.setattr(SessionStore, "save", lost)
    assert client.get("/accounts/").status_code == 503


def test_a_full_disk_is_a_503_and_a_bug_is_a_500(owner, monkeypatch):
    client = Client(raise_request_exception=False)
    client.force_login(owner)
    faults = [ZeroDivisionError(), OSError(errno.ENOSPC, "No space left on device")]

    def save(*args, **kwargs):
        raise faults.pop()

    monkeypatch.setattr(Token, "save", save)
    full, bug = (client.post("/accounts/", {"label": "Bot"}) for _ in range(2))
    assert (full.status_code, bug.status_code) == (503, 500)
    assert "disk is full" in full.text
    assert "Something broke" in bug.text


@pytest.mark.parametrize("page", ["500", "503", "429", "403_csrf"])
def test_error_pages_need_no_request_and_no_database(page):
    assert "<h1>" in render_to_string(f"{page}.html")


def test_sqlites_own_errors_are_told_apart(sqlite):
    with pytest.raises(OperationalError) as bug:
        sqlite.cursor().execute("SELECT nonsense FROM log")
    sqlite.cursor().execute("PRAGMA max_page_count = 1")
    with pytest.raises(OperationalError) as full:
        sqlite.cursor().execute("INSERT INTO log VALUES (zeroblob(100000))")
    assert (outage(bug.value), outage(full.value)) == (None, DISK_FULL)
    assert outage(sqlite3.IntegrityError()) is None


def test_sqlite_never_writes_to_a_file_that_has_gone(sqlite, tmp_path):
    def request(line):
        sqlite.close_if_unusable_or_obsolete()
        sqlite.cursor().execute("INSERT INTO log VALUES (%s)", [line])

    request("before")
    sqlite.path.rename(tmp_path / "away")
    with pytest.raises(OperationalError) as error:
        request("during")
    assert outage(error.value) == DATABASE_LOST
    DatabaseWrapper.opened_before.remove(sqlite.path)  # as in a process that has just started
    with pytest.raises(OperationalError, match="is missing"):
        request("still during")
    assert not sqlite.path.exists()
    (tmp_path / "away").rename(sqlite.path)
    request("after")
    assert sqlite.cursor().execute("SELECT * FROM log").fetchall() == [("before",), ("after",)]
