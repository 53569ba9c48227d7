"""The backup file: a zip.

manifest.json     the format, the release, its migrations, and what the file holds
tables/*.jsonl    one for each model, with a JSON list for each row
uploads/…         under their names in storage
"""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

import msgspec

from battles.engine.core.errors import BadInput
from fleet.hosting.files import written_whole

VERSION = 1
MANIFEST = "manifest.json"

_DAMAGE = (
    BadZipFile,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    UnicodeDecodeError,
    msgspec.DecodeError,
    zlib.error,
)


class Table(msgspec.Struct, frozen=True):
    columns: list[str]
    rows: int


class Heading(msgspec.Struct, frozen=True):
    """The part of the manifest that no version may change."""

    format: Literal["readyroom.backup"]
    version: int


class Manifest(Heading, frozen=True):
    created: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    uploads: list[str]
    missing_uploads: list[str]

    @property
    def summary(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"{rows:,} rows and {len(self.uploads):,} uploads"


def table_member(label: str) -> str:
    return f"tables/{label}.jsonl"


def upload_member(name: str) -> str:
    return f"uploads/{name}"


@contextmanager
def new_archive(path: Path) -> Iterator[ZipFile]:
    is_replaceable = path.is_file() and (not path.stat().st_size or is_zipfile(path))
    if path.exists() and not is_replaceable:
        raise BadInput(f"{path} exists and is not a backup, so it was left alone.")
    if not os.access(path.parent, os.W_OK) or not path.parent.is_dir():
        raise BadInput(f"{path.parent} is not a folder that can be written to.")
    with (
        written_whole(path) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        yield archive


@contextmanager
def checked_archive(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Open a backup, having checked every member of it."""
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            manifest = _read_manifest(archive.read(MANIFEST), path)
            for name in (
                *map(table_member, manifest.tables),
                *map(upload_member, manifest.uploads),
            ):
                archive.getinfo(name)
            if spoilt := archive.testzip():
                raise BadZipFile(f"{spoilt} fails its checksum")
        except _DAMAGE as error:
            raise BadInput(
                f"{path.name} is not a Ready Room backup, or is damaged or cut short: {error}."
            ) from None
        with archive:
            yield archive, manifest


def _read_manifest(content: bytes, path: Path) -> Manifest:
    if (version := msgspec.json.decode(content, type=Heading).version) > VERSION:
        raise BadInput(
            f"{path.name} is a version {version} backup, from a newer release of Ready Room. "
            f"This one reads up to version {VERSION}."
        )
    return msgspec.json.decode(content, type=Manifest)
