"""Brings the database up to this release, whole or not at all, and one process at a time."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import connection, connections
from django.utils import timezone

from fleet.hosting.backups.saving import back_up
from fleet.hosting.files import written_whole
from fleet.hosting.schema import (
    all_or_nothing,
    applied_migrations,
    is_behind,
    migrate_to_this_release,
    refresh_stock,
    refuse_newer,
    refuse_without_unicode,
)

ADVISORY_LOCK = int.from_bytes(b"readyrm")
LOCK_POLL_SECONDS = 0.1


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keeps out other processes that use this data folder or, on any machine, this PostgreSQL."""
    with (settings.DATA / "upgrade.lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        if connection.vendor == "sqlite":
            yield
            return
        with _advisory_lock():
            yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Hold the lock in a transaction, on a connection of its own.

    A session's lock would outlive us behind PgBouncer, which keeps its sessions open. Those who
    wait do so outside a transaction, so that they leave the pool to the holder.
    """
    with closing(connections.create_connection(connection.alias)) as holder:
        holder.set_autocommit(False)
        cursor = holder.cursor()
        while True:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [ADVISORY_LOCK])
            if cursor.fetchone() == (True,):
                break
            holder.rollback()
            time.sleep(LOCK_POLL_SECONDS)
        yield
        holder.rollback()


def spare_path(reason: str, suffix: str = "sqlite3") -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{timezone.now():%Y-%m-%d-%H%M%S}-{reason}.{suffix}"


def keep_copy(reason: str) -> Path | None:
    """Copy the database, unless it is new: SQLite as a file, and PostgreSQL as a backup."""
    if not applied_migrations():
        return None
    if connection.vendor != "sqlite":
        back_up(path := spare_path(reason, "zip"), with_uploads=False)
        return path
    path = spare_path(reason)
    with written_whole(path) as draft, closing(sqlite3.connect(draft)) as copy:
        connection.connection.backup(copy)
    return path


def upgrade(*, with_stock: bool = False) -> Path | None:
    """Migrate if need be. Returns the copy of the database that was made first, if any."""
    refuse_newer(applied_migrations(), "The database")
    refuse_without_unicode()
    if not is_behind():
        if with_stock:
            refresh_stock()
        return None
    copy = keep_copy("before-upgrade")
    try:
        with all_or_nothing():
            migrate_to_this_release()
    except Exception:
        # Nothing has changed, and a service that keeps restarting would fill the disk with copies.
        if copy:
            copy.unlink()
        raise
    return copy
