"""Replaces the site with a backup, in one transaction: all of it arrives, or nothing changes.

The tables are rebuilt as the backup's release had them, filled, and then migrated to this one.
"""

from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import SuspiciousFileOperation, ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, IntegrityError, connection
from django.db.models import Model

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.hosting.backups import tables
from fleet.hosting.backups.archive import Manifest, checked_archive, table_member, upload_member
from fleet.hosting.outages import DATABASE_DAMAGED, details, outage
from fleet.hosting.schema import (
    all_or_nothing,
    applied_migrations,
    create_tables,
    migrate_to_this_release,
    refuse_newer,
    unknown_migrations,
    with_forerunners,
)
from fleet.hosting.upgrades import keep_copy, one_at_a_time, spare_path

_UNUSABLE = (
    DataError,
    IntegrityError,
    KeyError,
    SuspiciousFileOperation,
    ValidationError,
    ValueError,
)


def restore(path: Path, *, overwrite: bool = False) -> tuple[Manifest, Path | None]:
    """Returns what was restored, and where the database that it replaced is kept."""
    with checked_archive(path) as (archive, manifest):
        refuse_newer(manifest.migrations, path.name)
        with one_at_a_time():
            kept = _make_way(overwrite)
            try:
                with all_or_nothing():
                    _rebuild(archive, manifest)
            except _UNUSABLE as error:
                raise BadInput(
                    f"{path.name} cannot be loaded, so the database is as it was: {details(error)}"
                ) from None
    return manifest, kept


def _has_users() -> bool:
    """Stock content does not count as data: every new site has that."""
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def _make_way(overwrite: bool) -> Path | None:
    """Refuse to replace data unless told to. It is then kept, even as a damaged SQLite file."""
    if connection.vendor == "sqlite" and not _file().exists():
        return _set_aside() if _file("-wal").exists() else None
    damaged = connection.vendor == "sqlite" and _is_damaged()
    if not overwrite and (damaged or _has_users()):
        raise BadInput("This site already has data. To replace it all, add --force.")
    if damaged:
        return _set_aside()
    # PostgreSQL's copy is a backup, which this release cannot make of a later one's tables.
    can_copy = connection.vendor == "sqlite" or not unknown_migrations(applied_migrations())
    return keep_copy("before-restore") if overwrite and can_copy else None


def _file(suffix: str = "") -> Path:
    return Path(f"{connection.settings_dict['NAME']}{suffix}")


def _is_damaged() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            return bool(cursor.fetchone() != ("ok",))
    except DatabaseError as error:
        if outage(error) != DATABASE_DAMAGED:
            raise
        return True


def _set_aside() -> Path:
    connection.close()
    aside = spare_path("damaged")
    for suffix in ("", "-wal", "-shm"):
        if _file(suffix).exists():
            _file(suffix).rename(f"{aside}{suffix}")
    _file().touch()
    return aside


def _rebuild(archive: ZipFile, manifest: Manifest) -> None:
    models = tables.models_at(manifest.migrations)
    if strays := manifest.tables.keys() - models.keys():
        raise ValueError(f"its manifest lists no migration that makes the table {min(strays)}.")
    _drop_tables()
    create_tables(models.values(), with_forerunners(manifest.migrations))
    _fill_tables(archive, manifest, models)
    ContentType.objects.clear_cache()
    migrate_to_this_release()
    for name in manifest.uploads:
        _store_upload(name, archive.read(upload_member(name)))


def _drop_tables() -> None:
    """Ours, from whichever release. Anything else in a shared database is left alone."""
    labels = {app for app, _ in applied_migrations()}
    labels |= {app.label for app in apps.get_app_configs()}
    prefixes = ("django_", *(f"{label}_" for label in labels))
    cascade = "" if connection.vendor == "sqlite" else " CASCADE"
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(prefixes):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _fill_tables(archive: ZipFile, manifest: Manifest, models: dict[str, type[Model]]) -> None:
    for label, table in manifest.tables.items():
        with archive.open(table_member(label)) as lines:
            tables.load(models[label], table.columns, lines)
    with connection.cursor() as cursor:
        for reset in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(reset)
    connection.check_constraints()


def _store_upload(name: str, content: bytes) -> None:
    if default_storage.exists(name):
        with default_storage.open(name) as present:
            if present.read() == content:
                return
        default_storage.delete(name)
    default_storage.save(name, ContentFile(content))
