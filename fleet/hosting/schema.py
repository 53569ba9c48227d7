"""Which migrations the database has, and applying more of them in one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.apps import apps
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from battles.engine.core.errors import BadInput

Migration = tuple[str, str]


def applied_migrations() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def _shipped(loader: MigrationLoader) -> set[Migration]:
    """This release's migrations, with those that a squashed one stands for."""
    found = loader.disk_migrations
    return set(found).union(*(migration.replaces for migration in found.values()))


def unknown_migrations(migrations: Iterable[Migration]) -> list[Migration]:
    return sorted(set(migrations) - _shipped(MigrationLoader(None)))


def refuse_newer(migrations: Iterable[Migration], subject: str) -> None:
    if unknown := unknown_migrations(migrations):
        raise BadInput(
            f"{subject} is from a newer release of Ready Room: this one does not know its "
            f"migration {'.'.join(unknown[0])}. Nothing was changed. Upgrade Ready Room."
        )


def refuse_without_unicode() -> None:
    """Refuse a PostgreSQL database that could not sort names, as `battles.lookups` asks it to."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT getdatabaseencoding() = 'UTF8' FROM pg_collation WHERE collname = 'und-x-icu'"
        )
        if cursor.fetchone() != (True,):
            raise BadInput(
                "The PostgreSQL database must be in UTF-8, on a server built with ICU. "
                "Nothing was changed. Run `backup`, and `restore` into such a database."
            )


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def nodes(loader: MigrationLoader, migrations: Iterable[Migration]) -> list[Migration]:
    return [key for key in migrations if key in loader.graph.nodes]


def with_forerunners(migrations: Sequence[Migration]) -> list[Migration]:
    """Add every migration that these depend on, and name each only once."""
    loader = MigrationLoader(None)
    return sorted(
        set(migrations).union(*map(loader.graph.forwards_plan, nodes(loader, migrations)))
    )


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """A transaction that migrations can run in. SQLite needs its foreign keys turned off first."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def create_tables(models: Iterable[type[Model]], migrations: Iterable[Migration]) -> None:
    """Make tables straight from the models that these migrations lead to.

    That is far quicker than going through their history.
    """
    with connection.schema_editor() as editor:
        for model in models:
            if model._meta.can_migrate(connection) and not model._meta.auto_created:
                editor.create_model(model)
    recorder = MigrationRecorder(connection)
    for migration in migrations:
        recorder.record_applied(*migration)


def migrate_to_this_release() -> None:
    executor = MigrationExecutor(connection, _settle_constraints)
    if applied_migrations():
        executor.migrate(executor.loader.graph.leaf_nodes())
    else:
        create_tables(apps.get_models(), _shipped(executor.loader))
    refresh_stock()
    connection.check_constraints()


def refresh_stock() -> None:
    """Bring permissions and stock content up to date, as Django's `migrate` does at its end."""
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def _settle_constraints(*progress: object) -> None:
    """PostgreSQL needs this between migrations, which would usually each have a commit."""
    if connection.vendor == "postgresql":
        connection.check_constraints()
