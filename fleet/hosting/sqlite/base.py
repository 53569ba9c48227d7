"""Django's SQLite backend, in WAL mode, and watchful of its file.

Left alone, SQLite goes on writing to a file that has been deleted, and answers a missing file by
starting an empty one and discarding the old one's log. Either would lose acknowledged writes.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, ClassVar

from django.db.backends.sqlite3 import base

from fleet.hosting.environment import SERVING

LOG_KEPT_BYTES = 4 * 1024 * 1024


def has_reset_bug(version: tuple[int, int, int] = sqlite3.sqlite_version_info) -> bool:
    """Whether a commit that restarts the log during another connection's checkpoint can be lost.

    This is SQLite's “WAL-reset bug”: https://sqlite.org/wal.html#walresetbug
    """
    return version < {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(version[:2], (3, 51, 3))


class DatabaseWrapper(base.DatabaseWrapper):
    opened_before: ClassVar[set[Path]] = set()
    inode: int | None = None
    checkpointed_size = 0

    @property
    def path(self) -> Path:
        return Path(self.settings_dict["NAME"])

    def _current_inode(self) -> int | None:
        try:
            return os.stat(self.settings_dict["NAME"]).st_ino
        except OSError:
            return None

    def _is_lost(self) -> bool:
        """Whether the file is missing although this is no new site."""
        if self.path.exists():
            return False
        has_log = Path(f"{self.path}-wal").exists()
        return has_log or self.path in self.opened_before or SERVING in os.environ

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        if self._is_lost():
            raise sqlite3.OperationalError(
                f"{self.path} is missing. Put it back or restore a backup; to start afresh, "
                "stop the server and delete its -wal file."
            )
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA journal_size_limit = {LOG_KEPT_BYTES}")
        if has_reset_bug():
            connection.execute("PRAGMA wal_autocheckpoint = 0")
        self.opened_before.add(self.path)
        self.inode = self._current_inode()
        return connection

    def is_usable(self) -> bool:
        """Django asks this before each request's first query."""
        return self._current_inode() == self.inode

    def close_if_unusable_or_obsolete(self) -> None:
        """Django calls this between requests, and the worker calls it between tasks."""
        super().close_if_unusable_or_obsolete()
        if has_reset_bug() and self.connection and not self.in_atomic_block:
            with suppress(OSError, sqlite3.Error):  # Busy or failing: the next call tries again.
                self._checkpoint_safely()

    def _checkpoint_safely(self) -> None:
        """A second connection holds the write lock meanwhile, so that no commit can race it."""
        size = os.stat(f"{self.settings_dict['NAME']}-wal").st_size
        if size <= LOG_KEPT_BYTES:
            self.checkpointed_size = 0
        if size <= LOG_KEPT_BYTES or size == self.checkpointed_size:
            return
        address = f"{self.path.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, timeout=0.1, uri=True)) as guard:
            guard.execute("BEGIN IMMEDIATE")
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        self.checkpointed_size = size
