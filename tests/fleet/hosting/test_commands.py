import socket
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.db import connection

from fleet.accounts.models import Token, User, user_with_token
from fleet.hosting.backups.archive import checked_archive
from fleet.hosting.schema import applied_migrations, is_behind
from fleet.hosting.upgrades import one_at_a_time, upgrade
from fleet.site.cli.serve import _announce
from tests.conftest import PASSWORD


def test_token_prints_only_a_token_and_stores_only_its_hash(readyroom):
    first, second = (readyroom("token", name).stdout.removesuffix("\n") for name in ("Bot", "bot"))
    assert user_with_token(first) == user_with_token(second) == User.objects.get()
    assert not User.objects.get().has_usable_password()
    assert first not in str(list(Token.objects.values()))


@pytest.mark.parametrize("name", ["", "two words", "x" * 151])
def test_token_refuses_a_name_that_no_one_could_sign_in_with(readyroom, name):
    assert "username: " in readyroom("token", name, status=2).stderr
    assert not User.objects.exists()


def test_password_sets_one_and_ends_every_session(readyroom, visit, owner):
    signed_in = visit(owner)
    assert "too short" in readyroom("password", "owner", input="abc\n", status=2).stderr
    assert "no user called" in readyroom("password", "nobody", status=2).stderr
    readyroom("password", "OWNER", input="a new long phrase\n")
    assert User.objects.get().check_password("a new long phrase")
    assert signed_in.get("/accounts/").status_code == 302


def test_admin_makes_and_unmakes_an_administrator(readyroom, visit):
    readyroom("admin", "boss", input=PASSWORD)
    client = visit()
    client.post("/accounts/login/", {"login": "boss", "password": PASSWORD})
    assert client.get("/admin/").status_code == 200
    readyroom("admin", "boss", "--revoke")
    assert client.get("/admin/", follow=True).status_code == 403


def test_invite_prints_a_link_that_opens_sign_up(readyroom, visit, settings):
    settings.SIGN_UP, settings.SITE_URL = "invite", "http://testserver"
    assert "password1" in visit().get(readyroom("invite").stdout.strip()).text


def test_an_upgrade_first_copies_the_database_as_it_was(readyroom, owner):
    call_command("migrate", "hosting", "zero", verbosity=0)
    message = readyroom("token", "owner").stderr
    assert not is_behind()
    copy = Path(message.partition("copied to ")[2].strip())
    if connection.vendor == "postgresql":
        with checked_archive(copy) as (_, manifest):
            assert manifest.tables["accounts.user"].rows == 1
            assert "hosting" not in dict(manifest.migrations)
    else:
        with closing(sqlite3.connect(copy)) as old:
            assert old.execute("SELECT username FROM accounts_user").fetchall() == [("owner",)]
            assert not old.execute("SELECT 1 FROM django_migrations WHERE app='hosting'").fetchall()
    assert readyroom("token", "owner").stderr == ""


def test_an_upgrade_that_stops_half_way_changes_nothing(readyroom, monkeypatch, settings, tmp_path):
    settings.DATA = tmp_path
    call_command("migrate", "hosting", "zero", verbosity=0)
    before = applied_migrations(), connection.introspection.table_names()
    with monkeypatch.context() as patch:
        patch.setattr("fleet.hosting.schema.refresh_stock", Mock(side_effect=MemoryError))
        with pytest.raises(MemoryError):
            upgrade()
    assert (applied_migrations(), connection.introspection.table_names()) == before
    assert [upgrade()] == list((tmp_path / "backups").iterdir())


def test_serve_refuses_a_port_in_use_even_one_that_could_be_shared(readyroom):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = taken.getsockname()[1]
        assert f"{port} is already in use" in readyroom("serve", "--port", port, status=2).stderr


def test_on_a_network_the_address_is_printed_with_its_qr_code(capsys, monkeypatch):
    monkeypatch.delenv("READYROOM_URL", raising=False)
    _announce("0.0.0.0", 8000, ["192.168.1.20"])
    printed = capsys.readouterr()
    assert "http://192.168.1.20:8000/" in printed.err
    assert printed.err.count("█") > 100
    assert printed.out == ""


def test_the_upgrade_lock_ends_with_its_transaction_as_a_pooler_needs(
    needs_postgres, transactional_db
):
    def holders():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT state FROM pg_locks JOIN pg_stat_activity USING (pid)"
                " WHERE locktype = 'advisory' AND datname = current_database()"
            )
            return [state for (state,) in cursor]

    with one_at_a_time():
        assert holders() == ["idle in transaction"]
    assert holders() == []
