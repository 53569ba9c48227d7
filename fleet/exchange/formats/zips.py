"""Reads zip files, which workbooks and archives both are, without trusting what they claim."""

import zlib
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from battles.engine.core.errors import BadInput, quoted

MB = 1024 * 1024

_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError, OSError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _count_members(file: IO[bytes]) -> int:
    """Count a zip's members by their signature, since listing a million takes seconds."""
    file.seek(0)
    return sum(chunk.count(b"PK\x01\x02") for chunk in iter(partial(file.read, MB), b""))


class Zip:
    def __init__(self, file: IO[bytes], *, most_files: int, most_bytes: int) -> None:
        if _count_members(file) > most_files:
            raise BadInput(f"The file holds too many parts; the limit is {most_files:,}.")
        try:
            self._zip = ZipFile(file)
        except _DAMAGE:
            raise BadInput("The file is damaged or cut short, and cannot be unzipped.") from None
        self.members = {member.filename: member for member in self._zip.infolist()}
        if sum(member.file_size for member in self.members.values()) > most_bytes:
            raise BadInput(f"The file is too large once unzipped: over {most_bytes // MB} MB.")

    def folder_of(self, name: str) -> str | None:
        """Some browsers unzip a download, and zipping it again puts it all in a folder."""
        paths = [path for path in self.members if path.rpartition("/")[2] == name]
        return min(paths, key=len).removesuffix(name) if paths else None

    def read(self, name: str, most: int | None = None) -> bytes:
        if not (member := self.members.get(name)):
            raise BadInput(f"{quoted(name)} is missing from the file.")
        if most is not None and member.file_size > most:
            raise BadInput(f"{quoted(name)} is too large; the limit is {most // MB} MB.")
        # Python can stop inflating at a set size, but cannot stop bzip2 or LZMA.
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadInput(f"{quoted(name)} has a password, or is zipped in an unusual way.")
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except _DAMAGE:
            raise BadInput(f"The file is damaged: {quoted(name)} cannot be unzipped.") from None
