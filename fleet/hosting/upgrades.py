"""Brings the database up to this release, and never lets two processes do so at once."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from battles.engine.core.errors import BadInput
from fleet.hosting.files import written_whole

Migration = tuple[str, str]

ADVISORY_LOCK = int.from_bytes(b"readyrm")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keeps out other processes that use this data folder or, on any machine, this PostgreSQL."""
    with (settings.DATA / "upgrade.lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        if connection.vendor == "sqlite":
            yield
            return
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            connection.close()  # which releases the lock, even after an error


def applied_migrations() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def refuse_newer(migrations: Iterable[Migration], subject: str) -> None:
    shipped = MigrationLoader(None).disk_migrations
    known = set(shipped).union(*(migration.replaces for migration in shipped.values()))
    if unknown := sorted(set(migrations) - known):
        raise BadInput(
            f"{subject} is from a newer release of Ready Room: this one does not know its "
            f"migration {'.'.join(unknown[0])}. Nothing was changed. Upgrade Ready Room."
        )


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def spare_path(reason: str) -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{timezone.now():%Y-%m-%d-%H%M%S}-{reason}.sqlite3"


def copy_sqlite(reason: str) -> Path | None:
    """Keep an exact copy of the database, if it is SQLite and not a new one."""
    if connection.vendor != "sqlite" or not applied_migrations():
        return None
    path = spare_path(reason)
    with written_whole(path) as draft, closing(sqlite3.connect(draft)) as copy:
        connection.connection.backup(copy)
    return path


def upgrade(*, refresh_stock: bool = False) -> Path | None:
    """Migrate if need be. Returns the copy of the database that was made first, if any."""
    refuse_newer(applied_migrations(), "The database")
    behind = is_behind()
    copy = copy_sqlite("before-upgrade") if behind else None
    if behind or refresh_stock:
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return copy
