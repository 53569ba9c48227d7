"""Tells a fault of the machine, which will pass, from a fault in the code, which will not."""

import errno
import sqlite3

from django.db import Error, InterfaceError, OperationalError

DISK_FULL = "The server's disk is full."
DATABASE_BUSY = "The database is too busy."
DATABASE_LOST = "The database cannot be reached."
DATABASE_DAMAGED = "The database is damaged, and must be restored from a backup."
CANNOT_WRITE = "The database cannot be written. The server's disk may be full."

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: CANNOT_WRITE,
    sqlite3.SQLITE_READONLY: CANNOT_WRITE,
    sqlite3.SQLITE_BUSY: DATABASE_BUSY,
    sqlite3.SQLITE_LOCKED: DATABASE_BUSY,
    sqlite3.SQLITE_CANTOPEN: DATABASE_LOST,
    sqlite3.SQLITE_CORRUPT: DATABASE_DAMAGED,
    sqlite3.SQLITE_NOTADB: DATABASE_DAMAGED,
}
# PostgreSQL's disk_full, serialization_failure and deadlock_detected.
_BY_SQLSTATE = {"53100": DISK_FULL, "40001": DATABASE_BUSY, "40P01": DATABASE_BUSY}


def outage(error: BaseException | None) -> str | None:
    """What to tell people, if this error means that the disk or the database has failed."""
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    if not isinstance(error, Error | sqlite3.Error):
        return None
    cause = error.__cause__ or error
    if code := getattr(cause, "sqlite_errorcode", None):
        return _BY_SQLITE_CODE.get(code & 0xFF)
    if isinstance(error, OperationalError | InterfaceError):
        return _BY_SQLSTATE.get(getattr(cause, "sqlstate", ""), DATABASE_LOST)
    return None


def details(error: BaseException) -> str:
    """The error in one line, for the host's eyes only."""
    return " ".join(str(error).split())
