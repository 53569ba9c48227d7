"""What keeps a site sound with no one looking: pruning, checkpoints and checks."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import django
import pytest
from django.contrib.sessions.models import Session
from django.core import checks
from django.db.utils import ConnectionHandler
from django.utils import timezone

from fleet.hosting import chores
from fleet.hosting.models import Tally
from fleet.hosting.sqlite import base


def test_web_processes_prune_but_not_at_every_request(db, monkeypatch):
    monkeypatch.setattr(chores, "_due", 0)
    for name, left in (("first", 0), ("second", 1)):
        Tally.objects.create(pk=name, hits=1, ends=1)
        chores.prune_when_due()
        assert Tally.objects.count() == left


def test_a_task_backend_that_cannot_wait_for_a_deadline_is_named(settings):
    framework = "django_tasks" if django.VERSION < (6, 0) else "django.tasks"
    settings.TASKS = {"default": {"BACKEND": f"{framework}.backends.immediate.ImmediateBackend"}}
    assert "hosting.W003" in [message.id for message in checks.run_checks()]


def test_the_versions_of_sqlite_with_the_reset_bug():
    faulty = [(3, 40, 1), (3, 44, 5), (3, 45, 3), (3, 50, 6), (3, 51, 2)]
    assert all(map(base.has_reset_bug, faulty))
    assert not any(map(base.has_reset_bug, [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]))


@pytest.fixture
def database(tmp_path, django_db_blocker, monkeypatch):
    monkeypatch.setattr(base, "has_reset_bug", lambda: True)
    described = {"ENGINE": "fleet.hosting.sqlite", "NAME": tmp_path / "db", "CONN_MAX_AGE": None}
    with (
        django_db_blocker.unblock(),
        closing(ConnectionHandler({"default": described})["default"]) as it,
    ):
        yield it


def test_with_that_bug_a_checkpoint_never_runs_beside_a_writer(database):
    cursor, log = database.cursor(), Path(f"{database.path}-wal")
    cursor.execute("CREATE TABLE ballast AS SELECT zeroblob(6000000) AS weight")
    with closing(sqlite3.connect(database.path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        database.close_if_unusable_or_obsolete()
        assert database.path.stat().st_size < 100_000
    database.close_if_unusable_or_obsolete()
    assert database.path.stat().st_size > 6_000_000
    cursor.execute("INSERT INTO ballast VALUES (1)")
    assert log.stat().st_size <= base.LOG_KEPT_BYTES


def test_an_expired_session_signs_no_one_in_even_before_it_is_pruned(visit, owner):
    client = visit(owner)
    assert client.get("/fleets/").context["user"] == owner
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get("/").context["user"].is_anonymous
