import os
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace as Entry
from unittest.mock import Mock

import pytest
from django.db import connection

from battles.engine.core.errors import BadInput
from fleet.hosting import addresses, databases
from fleet.hosting import environment as env
from fleet.hosting.assets import fingerprint
from fleet.hosting.files import written_whole
from fleet.hosting.models import Tally


@pytest.fixture(autouse=True)
def _no_given_key(monkeypatch):
    monkeypatch.delenv("READYROOM_SECRET_KEY", raising=False)


def test_processes_that_start_together_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        [key] = set(pool.map(env.secret_key, [tmp_path] * 64))
    assert len(key) >= 50
    assert (tmp_path / "secret-key").stat().st_mode & 0o777 == 0o600


def test_a_key_file_left_empty_by_a_crash_is_filled(tmp_path):
    (tmp_path / "secret-key").touch()
    assert env.secret_key(tmp_path) == (tmp_path / "secret-key").read_text() != ""


def test_a_given_key_is_used_and_not_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("READYROOM_SECRET_KEY", "k" * 50)
    assert env.secret_key(tmp_path) == "k" * 50
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("READYROOM_URL", "fleets.example.org", lambda folder: env.site_url()),
        ("READYROOM_URL", "https://example.org/fleets", lambda folder: env.site_url()),
        ("READYROOM_URL", "https://example.org:port", lambda folder: env.site_url()),
        ("READYROOM_MAIL", "imap://me:hunter2@example.org", lambda folder: env.mail_server()),
        ("READYROOM_SECRET_KEY", "hunter2", env.secret_key),
        ("READYROOM_DATA", f"{os.devnull}/data", lambda folder: env.data_folder()),
        ("DATABASE_URL", "mysql://me:hunter2@example.org/x", databases.chosen),
        ("DATABASE_URL", "hunter2", databases.chosen),
        ("X", "maybe", lambda folder: env.choice("X", ("open", "closed"))),
        ("X", "-1", lambda folder: env.number("X", 1)),
        ("X", "lots", lambda folder: env.number("X", 1)),
        ("X", "Mars/Olympus", lambda folder: env.time_zone("X")),
        ("X", "s3", lambda folder: env.backend("X", "")),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_repeated(name, value, read, monkeypatch, tmp_path):
    monkeypatch.setenv(name, value)
    with pytest.raises(BadInput, match=f"^{name}: ") as refusal:
        read(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_a_folder_that_has_moved_to_postgresql_never_falls_back_to_sqlite(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://me:hunter2@127.0.0.1/club?sslmode=disable")
    databases.remember(tmp_path, databases.chosen(tmp_path))
    monkeypatch.delenv("DATABASE_URL")
    with pytest.raises(BadInput, match=r"PostgreSQL database club at 127\.0\.0\.1") as refusal:
        databases.chosen(tmp_path)
    assert "hunter2" not in str(refusal.value)
    (tmp_path / databases.MOVED).unlink()
    databases.remember(tmp_path, databases.chosen(tmp_path))
    assert databases.chosen(tmp_path)["NAME"] == tmp_path / "readyroom.sqlite3"


def test_mail_credentials_may_hold_any_character(monkeypatch):
    monkeypatch.setenv("READYROOM_MAIL", "smtp://me%40example.org:p%2Fw@mail.example.org")
    assert env.credentials(env.mail_server()) == ("me@example.org", "p/w")


def test_any_change_to_a_static_file_changes_every_address(tmp_path):
    (module := tmp_path / "replay.js").write_text("one")
    before = fingerprint(tmp_path)
    assert fingerprint(tmp_path) == before
    module.write_text("two")
    assert fingerprint(tmp_path) != before


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "backup.zip").write_text("old")

    def write_half():
        with written_whole(path) as draft:
            draft.write_text("ne")
            raise OSError("no space")

    with pytest.raises(OSError, match="no space"):
        write_half()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_wildcard_host_lists_the_live_networks_with_the_halls_first(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker": "172.17.0.1", "wifi": "192.168.1.20", "off": "10.0.0.2"}
    found = {name: [Entry(family=socket.AF_INET, address=ip)] for name, ip in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {n: Entry(isup=n != "off") for n in cards})
    assert addresses.network_addresses("0.0.0.0") == ["192.168.1.20", "172.17.0.1"]
    assert addresses.network_addresses("192.168.1.20") == ["192.168.1.20"]
    assert addresses.network_addresses("127.0.0.1") == []


def test_postgresql_keeps_the_plan_of_a_repeated_query(needs_postgres, db):
    for number in range(databases.RUNS_BEFORE_PREPARING + 1):
        assert not Tally.objects.filter(hits=number).exists()
    kept = connection.connection.execute("SELECT statement FROM pg_prepared_statements")
    assert any(Tally._meta.db_table in statement for (statement,) in kept)


def test_a_pooler_is_sent_no_prepared_statements():
    session = Mock(prepare_threshold=None, **{"info.backend_pid": 1})
    session.execute().fetchone.return_value = (2,)
    databases.prepare_statements(Mock(vendor="postgresql", connection=session))
    assert session.prepare_threshold is None
