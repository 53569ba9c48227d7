"""Writes a backup of one moment, while the site goes on."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import msgspec
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import FileField, Model
from django.utils import timezone

from battles.engine.core.errors import BadInput
from fleet.hosting.backups import tables
from fleet.hosting.backups.archive import (
    MANIFEST,
    VERSION,
    Manifest,
    Table,
    new_archive,
    table_member,
    upload_member,
)
from fleet.hosting.schema import applied_migrations, refuse_newer


def back_up(path: Path, *, with_uploads: bool = True) -> Manifest:
    with new_archive(path) as archive:
        tried: dict[str, bool] = {}
        while not (manifest := _write_moment(archive, tried, with_uploads)):
            pass
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


@contextmanager
def _one_moment() -> Iterator[None]:
    """A transaction that sees no later write, and holds up no writer."""
    if connection.vendor != "sqlite":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
        return
    # `atomic` would begin an immediate transaction, which takes the write lock.
    connection.cursor().execute("BEGIN DEFERRED")
    try:
        yield
    finally:
        connection.connection.rollback()


def _write_moment(archive: ZipFile, tried: dict[str, bool], with_uploads: bool) -> Manifest | None:
    """None if an upload has gone: it may just have been replaced, so try a later moment.

    `tried` records which uploads were found. An upload never changes under its name, so those
    are not copied twice, and one that is still wanted at a later moment was truly lost.
    """
    with _one_moment():
        if not (migrations := applied_migrations()):
            raise BadInput("There is no site here to back up. Check READYROOM_DATA, DATABASE_URL.")
        refuse_newer(migrations, "The database")
        models = tables.models_at(migrations)
        wanted = sorted(set(_upload_names(models.values()))) if with_uploads else []
        fresh = {name: _copy_upload(archive, name) for name in wanted if name not in tried}
        tried.update(fresh)
        if not all(fresh.values()):
            return None
        return Manifest(
            format="readyroom.backup",
            version=VERSION,
            created=timezone.now(),
            migrations=migrations,
            tables={label: _copy_table(archive, model) for label, model in models.items()},
            uploads=[name for name in wanted if tried[name]],
            missing_uploads=[name for name in wanted if not tried[name]],
        )


def _upload_names(models: Iterable[type[Model]]) -> Iterator[str]:
    for model in models:
        for name, field in tables.stored_fields(model).items():
            if isinstance(field, FileField):
                yield from filter(None, model._base_manager.values_list(name, flat=True))


def _copy_upload(archive: ZipFile, name: str) -> bool:
    try:
        upload = default_storage.open(name)
    except FileNotFoundError:
        return False
    with upload, archive.open(upload_member(name), "w") as member:
        shutil.copyfileobj(upload, member)
    return True


def _copy_table(archive: ZipFile, model: type[Model]) -> Table:
    rows = 0
    with archive.open(table_member(model._meta.label_lower), "w", force_zip64=True) as member:
        for line in tables.dump(model):
            member.write(line)
            rows += 1
    return Table(columns=list(tables.stored_fields(model)), rows=rows)
